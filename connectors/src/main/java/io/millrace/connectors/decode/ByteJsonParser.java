package io.millrace.connectors.decode;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/**
 * Jackson's UTF-8 parser over an array, which also tells where in the array a value lies. Jackson
 * itself gives strings only as chars, and a row wants the bytes that they came from.
 */
final class ByteJsonParser extends UTF8StreamJsonParser {
  private static final int MAX_DEPTH = 200;

  private static final Factory FACTORY = new Factory();

  private ByteJsonParser(
      IOContext context, int features, ByteQuadsCanonicalizer names, byte[] in, int from, int to) {
    super(context, features, null, null, names, in, from, to, from, false);
  }

  static ByteJsonParser over(byte[] bytes, int from, int to) {
    return FACTORY.over(bytes, from, to);
  }

  /** Releases this parser, which a failure left inside a value, and gives one that is not. */
  ByteJsonParser renewed(int from, int to) {
    release();
    return over(_inputBuffer, from, to);
  }

  /** Closes the parser, which has no stream that could fail to close. */
  void release() {
    try {
      close();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  byte[] bytes() {
    return _inputBuffer;
  }

  int limit() {
    return _inputEnd;
  }

  /** The offset of the first byte that has not been read. */
  int offset() {
    return _inputPtr;
  }

  /** The offset of the current value's first byte. */
  int valueOffset() {
    return (int) _tokenInputTotal - 1;
  }

  /** How many line breaks have been read. */
  int lineBreaks() {
    return _currInputRow - 1;
  }

  /** Turns to other bytes, between two top-level values. {@link #moveTo} says where they start. */
  void pointTo(byte[] bytes, int to) {
    if (_inputBuffer != bytes) {
      _inputBuffer = bytes;
    }
    _inputEnd = to;
  }

  /** Goes on at another offset, between two top-level values. */
  void moveTo(int offset) {
    _inputPtr = offset;
  }

  /** Moves from a key to its value, as {@link #nextToken} does, which is too long to be inlined. */
  JsonToken nextAfterKey() throws IOException {
    JsonToken value = _nextToken;
    if (value == JsonToken.START_OBJECT || value == JsonToken.START_ARRAY) {
      return nextToken();
    }
    _currToken = value;
    return value;
  }

  /**
   * The offset after the last value or opening brace, at which the text before the next value
   * starts.
   */
  int afterToken() throws IOException {
    if (_tokenIncomplete) {
      _skipString();
    }
    return _inputPtr;
  }

  /** Goes on after any members of the current object that were read without it. */
  void passMembersTo(int offset) {
    if (offset != _inputPtr) {
      _inputPtr = offset;
      _parsingContext.expectComma();
    }
  }

  /** Points {@code text} at the current scalar, without its quotes and escapes. */
  void readScalar(Text text) throws IOException {
    if (_currToken != JsonToken.VALUE_STRING) {
      text.pointTo(_inputBuffer, valueOffset(), _inputPtr, true);
      return;
    }
    int from = _inputPtr;
    if (skipPlainString()) {
      text.pointTo(_inputBuffer, from, _inputPtr - 1, true);
    } else {
      readUnusualString(from, text);
    }
  }

  @Override
  protected void _skipString() throws IOException {
    if (!skipPlainString()) {
      super._skipString();
    }
  }

  /** Passes the rest of a string, if it is all ASCII and has no escapes. */
  private boolean skipPlainString() {
    int end = Words.plainJsonEnd(_inputBuffer, _inputPtr, _inputEnd);
    if (end >= _inputEnd || _inputBuffer[end] != '"') {
      return false;
    }
    _inputPtr = end + 1;
    _tokenIncomplete = false;
    return true;
  }

  private void readUnusualString(int from, Text text) throws IOException {
    super._skipString();
    text.pointTo(_inputBuffer, from, _inputPtr - 1, false);
    // Jackson would decode some invalid UTF-8, so that is left as it is for the caller to refuse.
    if (text.contains('\\') && text.isUtf8()) {
      _inputPtr = from;
      _finishString();
      CharBuffer chars = CharBuffer.wrap(getTextCharacters(), getTextOffset(), getTextLength());
      try {
        ByteBuffer utf8 = StandardCharsets.UTF_8.newEncoder().encode(chars);
        text.pointTo(utf8.array(), utf8.arrayOffset(), utf8.arrayOffset() + utf8.limit(), true);
      } catch (CharacterCodingException loneSurrogate) {
        _reportError("A string holds half of a surrogate pair");
      }
    }
  }

  private static final class Factory extends JsonFactory {
    private static final long serialVersionUID = 1L;

    Factory() {
      super(
          new JsonFactoryBuilder()
              .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build()));
    }

    ByteJsonParser over(byte[] bytes, int from, int to) {
      return new ByteJsonParser(
          _createContext(ContentReference.redacted(), true),
          _parserFeatures,
          _byteSymbolCanonicalizer.makeChild(_factoryFeatures),
          bytes,
          from,
          to);
    }
  }
}
