package dev.heddle.yarn.reach;

import org.objectweb.asm.tree.MethodNode;

/** A method with the class that declares it. */
public record Method(Code owner, MethodNode node) {}
