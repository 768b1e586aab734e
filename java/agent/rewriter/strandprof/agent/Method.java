package strandprof.agent;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * A method that is being rewritten. Its stack map is kept up by hand, since computing one would
 * load classes.
 */
final class Method {
    /** No edit needs more than this on top of what the method has on its stack. */
    private static final int EXTRA_STACK = 4;

    final ClassNode owner;
    final MethodNode node;
    final InsnList code;
    private boolean isChanged;

    Method(ClassNode owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
        code = node.instructions;
    }

    static InsnList list(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            list.add(instruction);
        }
        return list;
    }

    static boolean isReturn(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }

    /** Skips labels, line numbers and frames. */
    static AbstractInsnNode instructionAt(AbstractInsnNode position) {
        while (position != null && position.getOpcode() < 0) {
            position = position.getNext();
        }
        return position;
    }

    boolean isChanged() {
        return isChanged;
    }

    boolean isConstructor() {
        return node.name.equals("<init>");
    }

    private void change() {
        node.maxStack += isChanged ? 0 : EXTRA_STACK;
        isChanged = true;
    }

    /** Frames name an unconstructed object by the label of its NEW, so the code goes after that. */
    void before(AbstractInsnNode instruction, InsnList added) {
        change();
        if (instruction.getOpcode() == Opcodes.NEW) {
            code.insert(instruction, added);
        } else {
            code.insertBefore(instruction, added);
        }
    }

    void after(AbstractInsnNode instruction, InsnList added) {
        change();
        code.insert(instruction, added);
    }

    void atEntry(InsnList added) {
        change();
        code.insert(added);
    }

    void atReturns(Hook hook) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (isReturn(instruction)) {
                before(instruction, hook.code());
            }
        }
    }

    /** Runs the code when an exception leaves the method as it now is. Not for constructors. */
    void atThrow(InsnList added, Object... locals) {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        atEntry(list(start));
        code.add(handler);
        if ((owner.version & 0xffff) >= Opcodes.V1_6) {
            Object[] stack = {"java/lang/Throwable"};
            code.add(new FrameNode(Opcodes.F_NEW, locals.length, locals, 1, stack));
        }
        code.add(added);
        code.add(new InsnNode(Opcodes.ATHROW));
        node.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    /** The second hook may take the first local variable, if the method leaves that alone. */
    void around(Hook enter, Hook leave) {
        atReturns(leave);
        if (leave.hasArguments()) {
            atThrow(leave.code(), "java/lang/Object");
        } else {
            atThrow(leave.code());
        }
        atEntry(enter.code());
    }
}
