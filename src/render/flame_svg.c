/* Each frame is an inner <svg>, placed in percentages, so it clips its own label and the picture
 * fits any window. The script only zooms and searches. */
#include "render/flame.h"

#include "render/escape.h"

enum {
    ROW_PIXELS = 18,
    TOP_PIXELS = 52,
    DEEPEST_ROW = 1000,
    NARROWEST_PART = 20000, /* of the whole width */
};

static const char style[] =
    "<style>\n"
    "text { font: 12px sans-serif; fill: #1a1a1a }\n"
    "#title { font-size: 15px; font-weight: bold }\n"
    "#find, .f { cursor: pointer }\n"
    ".f rect { width: 100%; height: 17px; stroke: #fff; stroke-width: 0.5 }\n"
    ".f:hover rect { stroke: #000; stroke-width: 2 }\n"
    ".found rect { fill: #d58cf0 }\n"
    ".above { opacity: 0.55 }\n"
    "</style>\n";

static const char script[] =
    "<script><![CDATA[\n"
    "const byId = id => document.getElementById(id), hint = byId('status').textContent;\n"
    "const frames = [...document.querySelectorAll('.f')].map(node => ({node,\n"
    "  x: parseFloat(node.getAttribute('x')), width: parseFloat(node.getAttribute('width')),\n"
    "  y: +node.getAttribute('y'), label: node.querySelector('text'),\n"
    "  details: node.querySelector('title').textContent}));\n"
    "let outer = [];\n"
    "for (const frame of frames) {\n"
    "  while (outer.length && outer.at(-1).y >= frame.y) outer.pop();\n"
    "  frame.parent = outer.at(-1);\n"
    "  outer.push(frame);\n"
    "  frame.node.onclick = () => zoom(frame);\n"
    "  frame.node.onmouseenter = () => byId('status').textContent = frame.details;\n"
    "  frame.node.onmouseleave = () => byId('status').textContent = hint;\n"
    "}\n"
    "function zoom(target) {\n"
    "  const above = new Set();\n"
    "  for (let frame = target.parent; frame; frame = frame.parent) above.add(frame);\n"
    "  for (const frame of frames) {\n"
    "    frame.inside = frame === target || !!frame.parent?.inside;\n"
    "    const scale = 100 / target.width, {node, inside} = frame;\n"
    "    node.style.display = inside || above.has(frame) ? '' : 'none';\n"
    "    node.classList.toggle('above', !inside);\n"
    "    node.setAttribute('x', (inside ? (frame.x - target.x) * scale : 0) + '%');\n"
    "    node.setAttribute('width', (inside ? frame.width * scale : 100) + '%');\n"
    "  }\n"
    "}\n"
    "function find(text) {\n"
    "  let share = 0;\n"
    "  for (const frame of frames) {\n"
    "    const found = !!text && "
    "frame.label.textContent.toLowerCase().includes(text.toLowerCase());\n"
    "    frame.node.classList.toggle('found', found);\n"
    "    if (found && !frame.parent?.counted) share += frame.width;\n"
    "    frame.counted = found || frame.parent?.counted;\n"
    "  }\n"
    "  byId('find').textContent = text ? `${text}: ${share.toFixed(1)}% of all` : 'Search';\n"
    "}\n"
    "const ask = () => find(prompt('Highlight the names that contain:'));\n"
    "byId('find').onclick = ask;\n"
    "addEventListener('keydown', event => {\n"
    "  if (event.key === '/') { event.preventDefault(); ask(); }\n"
    "  if (event.key === 'Escape') { zoom(frames[0]); find(''); }\n"
    "});\n"
    "]]></script>\n";

struct box {
    int64_t left, width, next_left;
};

/* In a comparison a call takes the larger of its two weights, so that what has gone still shows. */
static struct box *lay_out(const struct call_tree *tree)
{
    const struct call *calls = tree->calls.items;
    struct box *boxes = memory_zeroed(tree->calls.count, sizeof *boxes);
    for (size_t i = tree->calls.count; i-- > 1;) {
        boxes[i].width += max_i64(calls[i].self, calls[i].base_self);
        boxes[calls[i].parent].width += boxes[i].width;
    }
    for (size_t i = 1; i < tree->calls.count; i++) {
        boxes[i].left = boxes[i].next_left = boxes[calls[i].parent].next_left;
        boxes[calls[i].parent].next_left += boxes[i].width;
    }
    return boxes;
}

static bool is_drawn(const struct call_tree *tree, const struct box *boxes, size_t index)
{
    return !index || (boxes[index].width > boxes[0].width / NARROWEST_PART &&
                      tree->calls.items[index].depth < DEEPEST_ROW);
}

static void write_colour(FILE *file, const struct call_tree *tree, const struct call *call)
{
    uint64_t hash = hash_text(0, call->name);
    double change = ratio(call->total - call->base_total, max_i64(call->total, call->base_total));
    if (tree->has_base)
        fprintf(file, "hsl(%d,%d%%,%.0f%%)", change > 0 ? 5 : 215, change != 0 ? 85 : 0,
                92 - 27 * (change > 0 ? change : -change));
    else if (call->depth <= tree->is_split)
        fputs("#ddd", file);
    else
        fprintf(file, "hsl(%d,85%%,%d%%)", 8 + (int)(hash % 44), 64 + (int)(hash >> 32 & 15));
}

static void write_frame(FILE *file, const struct flame *flame, const struct box *boxes,
                        size_t index)
{
    const struct call *call = &flame->tree->calls.items[index];
    fprintf(file, "<svg class=\"f\" x=\"%.6f%%\" y=\"%u\" width=\"%.6f%%\" height=\"%d\"><title>",
            100 * ratio(boxes[index].left, boxes[0].width), TOP_PIXELS + ROW_PIXELS * call->depth,
            index ? 100 * ratio(boxes[index].width, boxes[0].width) : 100, ROW_PIXELS - 1);
    escape_xml(file, call->name);
    fprintf(file, " · total %s (%s) · self %s", flame_weight_text(flame, call->total).text,
            percent_text(ratio(call->total, flame->tree->calls.items[0].total)).text,
            flame_weight_text(flame, call->self).text);
    if (call->count)
        fprintf(file, " · %s call%s", count_text((int64_t)call->count).text, plural(call->count));
    if (call->spread.ranks)
        fprintf(file, " · a rank's min %s, mean %s, max %s (rank %u)",
                flame_weight_text(flame, spread_least(flame->trace, &call->spread)).text,
                flame_weight_text(flame, spread_mean(flame->trace, &call->spread)).text,
                flame_weight_text(flame, call->spread.most).text, call->spread.most_rank);
    if (flame->tree->has_base)
        fprintf(file, " · total before %s", flame_weight_text(flame, call->base_total).text);
    fprintf(file, "</title><rect width=\"100%%\" height=\"%d\" fill=\"", ROW_PIXELS - 1);
    write_colour(file, flame->tree, call);
    fputs("\"/><text x=\"4\" y=\"13\">", file);
    escape_xml(file, call->name);
    fputs("</text></svg>\n", file);
}

static void write_heading(FILE *file, const struct flame *flame, size_t left_out)
{
    fputs("<text id=\"title\" x=\"4\" y=\"20\">", file);
    escape_xml(file, trace_text(flame->trace, flame->trace->command));
    fprintf(file, " · %s of ", flame_weight_text(flame, flame->tree->calls.items[0].total).text);
    escape_xml(file, flame->weight);
    fprintf(file, "%s%s</text>\n", flame->tree->has_base ? " · red grew, blue shrank" : "",
            trace_has_note(flame->trace, NOTE_INCOMPLETE) ? " · recording incomplete" : "");
    fputs("<text id=\"find\" x=\"99.5%\" y=\"20\" text-anchor=\"end\">Search</text>\n"
          "<text id=\"status\" x=\"4\" y=\"41\">Click to zoom, / to search, Esc to reset.",
          file);
    if (left_out)
        fprintf(file, " Too narrow or deep to draw: %s.", count_text((int64_t)left_out).text);
    fputs("</text>\n", file);
}

void render_flame_svg(FILE *file, const struct flame *flame)
{
    const struct call_tree *tree = flame->tree;
    struct box *boxes = lay_out(tree);
    int64_t deepest = 0;
    size_t left_out = 0;
    for (size_t i = 0; i < tree->calls.count; i++) {
        if (is_drawn(tree, boxes, i))
            deepest = max_i64(deepest, tree->calls.items[i].depth);
        else
            left_out++;
    }
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"100%%\" height=\"%d\">\n%s"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            TOP_PIXELS + ROW_PIXELS * ((int)deepest + 2), style);
    write_heading(file, flame, left_out);
    for (size_t i = 0; i < tree->calls.count; i++)
        if (is_drawn(tree, boxes, i))
            write_frame(file, flame, boxes, i);
    fprintf(file, "%s</svg>\n", script);
    free(boxes);
}
