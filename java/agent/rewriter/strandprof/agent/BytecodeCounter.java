package strandprof.agent;

import static strandprof.agent.Method.list;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a method count the instructions that it runs. Each block adds its length to a local
 * variable, which the compilers keep in a register. That is added to the thread's count when the
 * method ends, and before the calls that are likely to end a strand.
 */
final class BytecodeCounter {
    private final Method method;
    private final AbstractInsnNode[] original;
    private final boolean[] startsBlock;
    /** For the last instruction of a loop, the index of its first, plus 1. */
    private final int[] loopStarts;
    private final int local;
    private boolean hasLoops;
    private boolean mayRepeat;

    private BytecodeCounter(Method method) {
        this.method = method;
        original = method.code.toArray();
        startsBlock = new boolean[original.length + 1];
        loopStarts = new int[original.length];
        local = method.node.maxLocals;
    }

    static void add(Method method) {
        BytecodeCounter counter = new BytecodeCounter(method);
        counter.findBlocks();
        counter.count();
    }

    private static boolean isCall(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC;
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
        }
        return targets;
    }

    /** A call ends a block too, since it may throw. */
    private void findBlocks() {
        startsBlock[0] = true;
        for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
            startsBlock[method.code.indexOf(block.handler)] = true;
            mayRepeat = true;
        }
        for (int i = 0; i < original.length; i++) {
            int opcode = original[i].getOpcode();
            startsBlock[i + 1] |= isCall(original[i]) || Method.isReturn(original[i])
                || opcode == Opcodes.ATHROW || opcode == Opcodes.RET;
            for (LabelNode label : targetsOf(original[i])) {
                int target = method.code.indexOf(label);
                startsBlock[target] = startsBlock[i + 1] = true;
                if (target < i) {
                    loopStarts[i] = target + 1;
                    hasLoops = mayRepeat = true;
                }
            }
        }
    }

    private boolean[] findInnermostLoops() {
        boolean[] isInnermost = new boolean[original.length];
        int latestStart = 0;
        int coveredUpTo = 0;
        for (int i = 0; i < original.length; i++) {
            if (loopStarts[i] != 0 && loopStarts[i] >= latestStart) {
                latestStart = loopStarts[i];
                Arrays.fill(isInnermost, Math.max(latestStart - 1, coveredUpTo), i, true);
                coveredUpTo = i;
            }
        }
        return isInnermost;
    }

    private int blockLength(int start) {
        int length = 0;
        int i = start;
        do {
            length += original[i].getOpcode() >= 0 ? 1 : 0;
        } while (++i < original.length && !startsBlock[i]);
        return length;
    }

    private static boolean isLikelyToEndStrand(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call
            && (ProgramHooks.mayMeetTasks(call) || call.name.equals("start")
                || call.name.equals("exit") || call.name.startsWith("await"));
    }

    private void count() {
        int instructions = 0;
        for (AbstractInsnNode instruction : original) {
            instructions += instruction.getOpcode() >= 0 ? 1 : 0;
        }
        // A constructor can have no handler, so one without loops adds to the thread at once.
        boolean isDirect = !mayRepeat && (method.isConstructor() || blockLength(0) == instructions);
        boolean[] isInnermost = findInnermostLoops();
        for (int i = 0; i < original.length; i++) {
            int length = startsBlock[i] ? blockLength(i) : 0;
            if (length > 0) {
                method.before(Method.instructionAt(original[i]),
                    isDirect ? addToThread(length) : add(length));
            }
        }
        if (isDirect) {
            return;
        }
        for (int i = 0; i < original.length; i++) {
            AbstractInsnNode instruction = original[i];
            boolean mayThrow = isCall(instruction) || instruction.getOpcode() == Opcodes.ATHROW;
            if (Method.isReturn(instruction)) {
                method.before(instruction, flush());
            } else if (isLikelyToEndStrand(instruction) || mayThrow && method.isConstructor()
                || isCall(instruction) && hasLoops && !isInnermost[i]) {
                method.before(instruction, flush());
                method.before(instruction, reset());
            } else if (instruction instanceof FrameNode frame) {
                frame.local = withCounter(frame.local);
            }
        }
        if (!method.isConstructor()) {
            // A library's hooks may need `this` in a handler around this one.
            boolean keepsThis = LibraryHooks.covers(method.owner.name)
                && (method.node.access & Opcodes.ACC_STATIC) == 0;
            List<Object> locals = keepsThis ? List.of("java/lang/Object") : List.of();
            method.atThrow(flush(), withCounter(locals).toArray());
        }
        method.atEntry(reset());
        method.node.maxLocals += mayRepeat ? 2 : 1;
    }

    private List<Object> withCounter(List<Object> locals) {
        List<Object> extended = new ArrayList<>(locals);
        int slots = 0;
        for (Object type : locals) {
            slots += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
        }
        for (; slots < local; slots++) {
            extended.add(Opcodes.TOP);
        }
        extended.add(mayRepeat ? Opcodes.LONG : Opcodes.INTEGER);
        return extended;
    }

    private static InsnList addToThread(int length) {
        return list(new LdcInsnNode(length), Hook.invoke(Hook.TASKS, "count", "(I)V"));
    }

    private InsnList add(int length) {
        if (mayRepeat) {
            return list(new VarInsnNode(Opcodes.LLOAD, local), new LdcInsnNode((long) length),
                new InsnNode(Opcodes.LADD), new VarInsnNode(Opcodes.LSTORE, local));
        }
        InsnList code = new InsnList();
        for (int left = length; left > 0; left -= Short.MAX_VALUE) {
            code.add(new IincInsnNode(local, Math.min(left, Short.MAX_VALUE)));
        }
        return code;
    }

    private InsnList flush() {
        return list(new VarInsnNode(mayRepeat ? Opcodes.LLOAD : Opcodes.ILOAD, local),
            Hook.invoke(Hook.TASKS, "count", mayRepeat ? "(J)V" : "(I)V"));
    }

    private InsnList reset() {
        return list(new InsnNode(mayRepeat ? Opcodes.LCONST_0 : Opcodes.ICONST_0),
            new VarInsnNode(mayRepeat ? Opcodes.LSTORE : Opcodes.ISTORE, local));
    }
}
