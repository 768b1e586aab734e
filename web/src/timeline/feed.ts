import type { Replies, Route } from "../data/replies";
import type { Query } from "../data/source";
import type { Trace } from "../data/trace";

/** One route's reply for a view that keeps moving. One request is out at a time, so a fast hand
 * makes no backlog: `onReply` is expected to call `want` again. */
export class Feed<Name extends Route> {
    reply?: Replies[Name];
    /** What `reply` answers. */
    query: Query = {};
    error: unknown;
    isBusy = false;
    private asked?: string;

    constructor(
        private readonly trace: Trace,
        private readonly route: Name,
        private readonly signal: AbortSignal,
        private readonly onReply: () => void,
    ) {}

    want(query: Query | false): void {
        const key = JSON.stringify(query);
        if (this.isBusy || key === this.asked) return;
        this.asked = key;
        if (query) void this.fetch(query);
        else this.reply = this.error = undefined;
    }

    private async fetch(query: Query): Promise<void> {
        this.isBusy = true;
        try {
            this.reply = await this.trace.ask(this.route, query, this.signal);
            this.query = query;
            this.error = undefined;
        } catch (error) {
            this.reply = undefined;
            this.error = error;
        }
        this.isBusy = false;
        if (!this.signal.aborted) this.onReply();
    }
}
