package strandprof.agent;

import static strandprof.agent.Method.list;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Where the hooks go in the program's classes. Calls that may submit or await a task are marked
 * with their line, which spares the hooks a walk of the stack.
 */
final class ProgramHooks {
    private static final String CONCURRENT = "java/util/concurrent/";

    private ProgramHooks() {}

    private static native int definePlace(String className, String method, String file, int line);

    private static boolean isEntry(MethodNode method, String name, String descriptorStart) {
        int access = method.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC);
        return access == Opcodes.ACC_PUBLIC && method.name.equals(name)
            && method.desc.startsWith(descriptorStart);
    }

    private static boolean mayBeTask(ClassNode type) {
        for (MethodNode method : type.methods) {
            if (isEntry(method, "run", "()V") || isEntry(method, "call", "()L")) {
                return true;
            }
        }
        return false;
    }

    static void add(Method method, boolean marksCalls) {
        if (marksCalls) {
            markCalls(method);
        }
        if (isEntry(method.node, "run", "()V") || isEntry(method.node, "call", "()L")) {
            method.around(Hook.task(method.node.name, 0), Hook.task("leave"));
        } else if (isEntry(method.node, "execute", "(Ljava/lang/Runnable;)V")) {
            method.around(Hook.task("handOver", 0, 1), Hook.wait("resume"));
        } else if (method.isConstructor() && mayBeTask(method.owner)) {
            method.atReturns(Hook.task("created", 0));
        }
    }

    /** Goes by name and shape, since the receiver's class may not be loaded yet. */
    static boolean mayMeetTasks(MethodInsnNode call) {
        boolean takesTask = call.desc.startsWith("(Ljava/lang/Runnable;")
            || call.desc.startsWith("(L" + CONCURRENT) || call.desc.startsWith("([L" + CONCURRENT);
        boolean isBare = call.desc.startsWith("()");
        switch (call.name) {
        case "run":
        case "call":
            return isBare && call.getOpcode() != Opcodes.INVOKESPECIAL;
        case "fork":
        case "join":
        case "quietlyJoin":
        case "countDown":
            return isBare;
        case "execute":
        case "submit":
        case "schedule":
            return takesTask;
        case "invoke":
            return takesTask || isBare && !call.itf;
        case "invokeAll":
            return true;
        case "get":
            return call.owner.endsWith("Future") || call.owner.endsWith("Task");
        default:
            return call.owner.startsWith(CONCURRENT + "Complet");
        }
    }

    private static InsnList mark(int place) {
        return list(place == 0 ? new InsnNode(Opcodes.ICONST_0) : new LdcInsnNode(place),
            Hook.invoke(Hook.TASKS, "at", "(I)V"));
    }

    private static void markCalls(Method method) {
        boolean hasMarks = false;
        int line = 0;
        for (AbstractInsnNode instruction : method.code.toArray()) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            }
            if (!(instruction instanceof MethodInsnNode call)) {
                continue;
            }
            if (call.desc.equals("()V") && call.getOpcode() != Opcodes.INVOKESTATIC
                && (call.name.equals("notify") || call.name.equals("notifyAll"))) {
                method.before(call,
                    list(new InsnNode(Opcodes.DUP),
                        Hook.invoke(Hook.WAITS, "notifying", "(" + Hook.OBJECT + ")V")));
            } else if (mayMeetTasks(call) && !method.isConstructor()) {
                ClassNode owner = method.owner;
                method.before(
                    call, mark(definePlace(owner.name, method.node.name, owner.sourceFile, line)));
                method.after(call, mark(0));
                hasMarks = true;
            }
        }
        if (hasMarks) {
            clearMarkOnExceptions(method);
        }
    }

    private static void clearMarkOnExceptions(Method method) {
        LabelNode last = null;
        for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
            // A handler for anything throws again. The compilers give up on calls in some of them.
            if (block.type != null && block.handler != last) {
                method.before(Method.instructionAt(block.handler), mark(0));
                last = block.handler;
            }
        }
        method.atThrow(mark(0));
    }
}
