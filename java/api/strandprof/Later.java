package strandprof;

/** A value that is computed only if it is recorded. */
final class Later {
    final Block<?, ?> block;

    Later(Block<?, ?> block) {
        this.block = block;
    }
}
