package no.hendelse.bus.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-GCM for short texts in the tables, with a random nonce stored in front. A key has 32 bytes. */
public final class Encryption {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int NONCE_BYTES = 12;

    private Encryption() {}

    /** Bytes that nobody can guess, for a key or a token. */
    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public static byte[] encrypt(byte[] key, String text) {
        byte[] nonce = randomBytes(NONCE_BYTES);
        byte[] sealed =
                crypt(Cipher.ENCRYPT_MODE, key, nonce, text.getBytes(UTF_8)).orElseThrow();
        return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                .put(nonce)
                .put(sealed)
                .array();
    }

    /** Empty if the text was encrypted with another key. */
    public static Optional<String> decrypt(byte[] key, byte[] stored) {
        return crypt(
                        Cipher.DECRYPT_MODE,
                        key,
                        Arrays.copyOf(stored, NONCE_BYTES),
                        Arrays.copyOfRange(stored, NONCE_BYTES, stored.length))
                .map(bytes -> new String(bytes, UTF_8));
    }

    private static Optional<byte[]> crypt(int mode, byte[] key, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
            return Optional.of(cipher.doFinal(input));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has AES-GCM", e);
        }
    }
}
