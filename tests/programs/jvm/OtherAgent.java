import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.concurrent.FutureTask;

/** Retransforms classes that have fields added, as monitoring agents do. */
public final class OtherAgent {
    private OtherAgent() {}

    public static void premain(String options, Instrumentation instrumentation)
        throws ClassNotFoundException, UnmodifiableClassException {
        instrumentation.addTransformer(new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
                ProtectionDomain domain, byte[] bytes) {
                return redefined == null ? null : bytes.clone();
            }
        }, true);
        instrumentation.retransformClasses(
            Thread.class, FutureTask.class, Class.forName("Troubles$Parker"));
        System.out.println("retransformed");
    }
}
