package dev.heddle.types.bridge;

import java.io.Serializable;

/** Scala's {@code Serializable}. The build for 2.12 replaces it with {@code scala.Serializable}. */
public interface ScalaSerializable extends Serializable {}
