package strandprof;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Turns a call's arguments into a thread's {@link Message}. That may run the program's own code,
 * whose regions are then ignored and whose exceptions become values, so that the program behaves
 * alike whether or not it is profiled.
 */
final class Packer implements Pairs.Visitor {
    private static final class Derivation {
        final String dimension;
        final Deriver deriver;

        Derivation(String dimension, Deriver deriver) {
            this.dimension = dimension;
            this.deriver = deriver;
        }
    }

    private static final List<Derivation> DERIVATIONS = new CopyOnWriteArrayList<>();
    private static final ThreadLocal<Packer> OWN = ThreadLocal.withInitial(Packer::new);

    private final Message message = new Message();
    private Values values;
    private boolean isPacking;

    private Packer() {}

    static void derive(String dimension, Deriver deriver) {
        DERIVATIONS.add(new Derivation(dimension, deriver));
    }

    /** Where to keep a region's objects, or null if nothing will ask for them. */
    static Values valuesFor(String name) {
        return DERIVATIONS.isEmpty() ? null : new Values(name);
    }

    /** The message lasts until the thread's next call. Null inside another call. */
    static Message pack(String name, Object[] dimensions, Values values, boolean isEnd) {
        Packer packer = OWN.get();
        if (packer.isPacking) {
            return null;
        }
        packer.isPacking = true;
        packer.values = values;
        try {
            packer.message.start(name);
            Pairs.each(dimensions, packer);
            if (isEnd && values != null) {
                packer.addDerived();
            }
            return packer.message;
        } finally {
            packer.values = null;
            packer.isPacking = false;
        }
    }

    @Override
    public void visit(String name, Object given) {
        Object value = given instanceof Later ? attempt(((Later) given).block) : given;
        if (values != null) {
            values.put(name, value);
        }
        message.add(name, Message.isPlain(value) ? value : attempt(value::toString));
    }

    private void addDerived() {
        for (Derivation derivation : DERIVATIONS) {
            Object value = attempt(() -> derivation.deriver.derive(values));
            if (value != null) {
                visit(derivation.dimension, value);
            }
        }
    }

    private static Object attempt(Block<?, ?> block) {
        try {
            return block.get();
        } catch (Throwable failure) {
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return "(threw " + failure.getClass().getName() + ")";
        }
    }
}
