package dev.heddle.dataflow.codec;

/** What the tags and class ids in a {@link Decoder}'s bytes stand for. */
interface Vocabulary {
  /** For any tag that the decoder does not handle itself. */
  Reader readerOfTag(byte tag);

  Reader readerOfClass(long id);

  Class<?> load(String name);
}
