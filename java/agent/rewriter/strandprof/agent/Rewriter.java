package strandprof.agent;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a class for the agent. It runs while classes load, so it keeps to a few of the JDK's
 * classes, and has no lambdas.
 */
final class Rewriter {
    // enum rewriting
    private static final int HOOK_TASKS = 1, MARK_CALLS = 2, COUNT_BYTECODES = 4;

    private static final int VERSION_BYTE = 7;
    private static final String ANNOTATIONS = "Ljdk/internal/vm/annotation/";

    private Rewriter() {}

    /** Tells the agent of a method that counting would have made too long. */
    private static native void leftUncounted(String className);

    static boolean hasLibraryHooks(String className) {
        return LibraryHooks.covers(className);
    }

    /** Returns null if nothing is to change. */
    static byte[] rewrite(byte[] bytes, int edits) {
        // ASM refuses versions that it does not know, though they encode nothing that is new to it.
        byte version = bytes[VERSION_BYTE];
        bytes[VERSION_BYTE] = (byte) Math.min(version, Opcodes.V17);
        ClassReader reader = new ClassReader(bytes);
        for (List<String> tooLong = new ArrayList<>();;) {
            try {
                byte[] result = rewrite(reader, edits, tooLong);
                if (result != null) {
                    result[VERSION_BYTE] = version;
                }
                return result;
            } catch (MethodTooLargeException exception) {
                String signature = exception.getMethodName() + exception.getDescriptor();
                if ((edits & COUNT_BYTECODES) == 0 || tooLong.contains(signature)) {
                    throw exception;
                }
                tooLong.add(signature);
                leftUncounted(reader.getClassName());
            }
        }
    }

    private static byte[] rewrite(ClassReader reader, int edits, List<String> tooLong) {
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.EXPAND_FRAMES);
        boolean isLibrary = LibraryHooks.covers(type.name);
        boolean isChanged = false;
        for (MethodNode node : type.methods) {
            if (node.instructions.size() == 0) {
                continue;
            }
            Method method = new Method(type, node);
            if ((edits & COUNT_BYTECODES) != 0 && isCountable(node)
                && !tooLong.contains(node.name + node.desc)) {
                BytecodeCounter.add(method);
            }
            if (isLibrary) {
                LibraryHooks.add(method);
            } else if ((edits & HOOK_TASKS) != 0) {
                ProgramHooks.add(method, (edits & MARK_CALLS) != 0);
            }
            isChanged |= method.isChanged();
        }
        if (!isChanged) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** The JVM runs an intrinsic's bytecodes only until it is compiled. */
    private static boolean isCountable(MethodNode method) {
        if (method.visibleAnnotations != null) {
            for (AnnotationNode annotation : method.visibleAnnotations) {
                if (annotation.desc.equals(ANNOTATIONS + "IntrinsicCandidate;")
                    || annotation.desc.equals(ANNOTATIONS + "ChangesCurrentThread;")) {
                    return false;
                }
            }
        }
        return true;
    }
}
