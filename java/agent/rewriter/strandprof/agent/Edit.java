package strandprof.agent;

import static strandprof.agent.Hook.OBJECT;
import static strandprof.agent.Hook.TASKS;
import static strandprof.agent.Hook.WAITS;
import static strandprof.agent.Hook.invoke;
import static strandprof.agent.Method.list;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The edits of a library's methods that go by what is in them. */
final class Edit {
    private static final String CONCURRENT = "java/util/concurrent/";

    private Edit() {}

    private static boolean isAccess(AbstractInsnNode instruction, int opcode, String field) {
        return instruction.getOpcode() == opcode
            && ((FieldInsnNode) instruction).name.equals(field);
    }

    private static boolean isCall(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call && call.name.equals(name);
    }

    /** For doExec, whose one handler is for what exec throws. */
    static void aroundExec(Method method) {
        TryCatchBlockNode block = method.node.tryCatchBlocks.get(0);
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (isCall(instruction, "exec")) {
                method.before(block.start, Hook.task("exec", 0).code());
                method.after(instruction,
                    list(new VarInsnNode(Opcodes.ALOAD, 0),
                        invoke(TASKS, "executed", "(Z" + OBJECT + ")Z")));
                method.before(Method.instructionAt(block.handler), Hook.task("failed", 0).code());
            }
        }
    }

    static void replaceRun(Method method) {
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (isCall(instruction, "run")) {
                method.after(
                    instruction, list(invoke(TASKS, "runPooled", "(Ljava/lang/Runnable;)V")));
                method.code.remove(instruction);
            }
        }
    }

    static void filterFields(Method method) {
        String fields = "[Ljava/lang/reflect/Field;";
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (Method.isReturn(instruction)) {
                method.before(
                    instruction, list(invoke(TASKS, "withoutAdded", "(" + fields + ")" + fields)));
            }
        }
    }

    static void afterPendingReads(Method method) {
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (isAccess(instruction, Opcodes.GETFIELD, "pending")) {
                method.before(instruction, list(new InsnNode(Opcodes.DUP)));
                method.after(
                    instruction, list(invoke(WAITS, "foundPending", "(" + OBJECT + "I)I")));
            }
        }
    }

    /** After each read of the field that says whether a future is complete. */
    static void afterLooks(Method method, String field) {
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (isAccess(instruction, Opcodes.GETFIELD, field)) {
                InsnList look = list(new InsnNode(Opcodes.SWAP));
                look.add(executorOf(method));
                look.add(invoke(WAITS, "lookedFor", "(" + OBJECT + OBJECT + ")V"));
                method.before(instruction, list(new InsnNode(Opcodes.DUP)));
                method.after(instruction, look);
            }
        }
    }

    /** Loads the executor of the stage that the method makes or fires, or null. */
    private static InsnList executorOf(Method method) {
        String executor = "L" + CONCURRENT + "Executor;";
        String stage = CONCURRENT + "CompletableFuture$";
        if (method.node.name.equals("tryFire")
            && !method.owner.superName.equals(stage + "Completion")) {
            return list(new VarInsnNode(Opcodes.ALOAD, 0),
                new FieldInsnNode(Opcodes.GETFIELD, stage + "UniCompletion", "executor", executor));
        }
        int local = (method.node.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        for (Type parameter : Type.getArgumentTypes(method.node.desc)) {
            if (parameter.getDescriptor().equals(executor)) {
                return list(new VarInsnNode(Opcodes.ALOAD, local));
            }
            local += parameter.getSize();
        }
        return list(new InsnNode(Opcodes.ACONST_NULL));
    }

    /** A CompletableFuture that nobody else has seen yet is completed by plain assignment. */
    static void beforeResultWrites(Method method) {
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (isAccess(instruction, Opcodes.PUTFIELD, "result")) {
                method.before(instruction,
                    list(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP),
                        invoke(WAITS, "completing", "(" + OBJECT + ")V")));
            }
        }
    }
}
