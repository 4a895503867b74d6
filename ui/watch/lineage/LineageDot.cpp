#include "ui/watch/lineage/LineageDot.h"

#include "ui/theme/Theme.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/lineage/Lineage.h"

#include <QStringList>
#include <QTextStream>

namespace stagelight {
namespace {

QString dotString(QString text) {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n").remove('\r');
    return '"' + text + '"';
}

QString dotLabel(const trace::Trace &trace, const Lineage::Node &node) {
    const trace::Operator &op = trace.operators[node.ops.front()];
    QStringList lines{node.ops.size() > 1 ? words("{0} ×{1}", node.title.toStdString(), node.ops.size())
                                          : node.title};
    if (!op.detail.empty()) {
        lines << QString::fromStdString(op.detail);
    }
    lines << words(trace.log ? "{1}" : "line {0}, {1}",
                   std::to_string(trace.source.locate(op.span.begin).line),
                   trace::partitionCount(op.partitions));
    return dotString(lines.join('\n'));
}

QString dotStages(const trace::Trace &trace, const std::vector<int> &stages) {
    QStringList ids;
    for (const int stage : stages) {
        if (!trace.stages[stage].skipped) {
            ids << QString::number(trace.stages[stage].sparkId);
        }
    }
    if (ids.isEmpty()) {
        return dotString(words("not run"));
    }
    return dotString(words(ids.size() == 1 ? "Stage {0}" : "Stages {0}",
                           trace::shortened(ids.join(", ").toStdString(), 40)));
}

} // namespace

QString lineageDot(const trace::Trace &trace) {
    const Lineage lineage(trace);
    const Theme &theme = lightTheme();
    const auto colour = [](const QColor &chosen) { return dotString(chosen.name()); };
    QString dot;
    QTextStream out(&dot);
    out << "digraph lineage {\n    rankdir=LR;\n    fontname=\"Inter\";\n"
        << "    node [shape=box, style=\"rounded,filled\", fontname=\"Inter\", fillcolor="
        << colour(theme.card) << ", color=" << colour(theme.faint) << "];\n"
        << "    edge [fontname=\"Inter\", fontsize=11, color=" << colour(theme.muted) << "];\n";
    for (int group = 0; group < std::ssize(lineage.stages); ++group) {
        out << "    subgraph cluster_" << group
            << " {\n        label=" << dotStages(trace, lineage.stages[group])
            << ";\n        labeljust=l;\n        style=\"rounded,dashed\";\n        color="
            << colour(theme.faint) << ";\n";
        for (int node = 0; node < std::ssize(lineage.nodes); ++node) {
            if (lineage.nodes[node].group == group) {
                out << "        n" << node << " [label=" << dotLabel(trace, lineage.nodes[node]) << "];\n";
            }
        }
        out << "    }\n";
    }
    for (const Lineage::Edge &edge : lineage.edges) {
        out << "    n" << edge.from << " -> n" << edge.to;
        if (edge.wide) {
            out << " [label=" << dotString(words("shuffle")) << ", penwidth=3, color=" << colour(theme.wide)
                << ']';
        }
        out << ";\n";
    }
    out << "}\n";
    return dot;
}

} // namespace stagelight
