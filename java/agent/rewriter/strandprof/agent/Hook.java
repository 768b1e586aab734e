package strandprof.agent;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A call of a hook, whose arguments are references in the caller's local variables. */
final class Hook {
    static final String TASKS = "java/lang/StrandprofTasks";
    static final String WAITS = "java/lang/StrandprofWaits";
    static final String OBJECT = "Ljava/lang/Object;";

    private final String owner;
    private final String name;
    private final int[] locals;

    private Hook(String owner, String name, int[] locals) {
        this.owner = owner;
        this.name = name;
        this.locals = locals;
    }

    static Hook task(String name, int... locals) {
        return new Hook(TASKS, name, locals);
    }

    static Hook wait(String name, int... locals) {
        return new Hook(WAITS, name, locals);
    }

    static MethodInsnNode invoke(String owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
    }

    boolean hasArguments() {
        return locals.length > 0;
    }

    InsnList code() {
        InsnList code = new InsnList();
        for (int local : locals) {
            code.add(new VarInsnNode(Opcodes.ALOAD, local));
        }
        code.add(invoke(owner, name, "(" + OBJECT.repeat(locals.length) + ")V"));
        return code;
    }
}
