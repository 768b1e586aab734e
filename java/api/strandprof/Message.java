package strandprof;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A name and dimensions, packed for one native call. Texts are UTF-8 and end with a zero byte.
 * After the name, a dimension is a kind byte, its name, and a text or eight bytes, low ones first.
 */
final class Message {
    /** As in {@code sp_kind}. */
    private static final byte TEXT = 1, INTEGER = 2, REAL = 3, BOOLEAN = 4;

    /** The recorder keeps no more than this of a text. */
    private static final int LONGEST_TEXT = 4096;

    byte[] bytes = new byte[128];
    int length;

    /** With the zero byte. */
    static byte[] utf8(String text) {
        return (text.replace('\0', '\uFFFD') + '\0').getBytes(StandardCharsets.UTF_8);
    }

    void start(String name) {
        length = 0;
        addText(String.valueOf(name));
    }

    /** The value is null, a string, or one that {@link #isPlain} accepts. */
    void add(String name, Object value) {
        if (value instanceof Boolean) {
            addNumber(BOOLEAN, name, (Boolean) value ? 1 : 0);
        } else if (value instanceof Double) {
            addNumber(REAL, name, Double.doubleToRawLongBits((Double) value));
        } else if (value instanceof Number) {
            addNumber(INTEGER, name, ((Number) value).longValue());
        } else {
            addName(TEXT, name);
            addText(String.valueOf(value));
        }
    }

    /** Whether it is recorded with no call into the program. */
    static boolean isPlain(Object value) {
        return value == null || value instanceof String || value instanceof Integer
            || value instanceof Boolean || value instanceof Long || value instanceof Double
            || value instanceof Short || value instanceof Byte;
    }

    private void addName(byte kind, String name) {
        reserve(1);
        bytes[length++] = kind;
        addText(name);
    }

    private void addNumber(byte kind, String name, long bits) {
        addName(kind, name);
        reserve(Long.BYTES);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            bytes[length++] = (byte) (bits >> shift);
        }
    }

    private void addText(String text) {
        int count = Math.min(text.length(), LONGEST_TEXT);
        reserve(count + 1);
        for (int i = 0; i < count; i++) {
            char letter = text.charAt(i);
            if (letter == 0 || letter >= 0x80) {
                addEncoded(utf8(text.substring(0, count)));
                return;
            }
            bytes[length + i] = (byte) letter;
        }
        length += count;
        bytes[length++] = 0;
    }

    private void addEncoded(byte[] encoded) {
        reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        length += encoded.length;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
