package dev.heddle.types.bridge;

import java.io.Serializable;

/** What Scala calls {@code Serializable}. The build for 2.12 puts that library's in its place. */
public interface ScalaSerializable extends Serializable {}
