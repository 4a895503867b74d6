#pragma once

#include "ui/graph/Picture.h"
#include "ui/watch/WatchView.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace stagelight {

namespace trace {
struct Trace;
}

/// Something that can be exported, from the window or the command line.
struct ExportView {
    QString name; ///< As the command line has it.
    QString title;
    QString whyEmpty;                 ///< A sentence for when the program has nothing of it to show.
    std::optional<WatchView> watched; ///< None for the blocks, which need no run.

    /// The endings of the files that it can be written to, without their dots.
    QStringList endings() const;
    /// Empty if the name has one of them, else a sentence that lists them.
    QString complaintAbout(const QString &path) const;
    /// In the format that the name asks for, whole or not at all. Only .dot needs the trace. Throws
    /// DiskError.
    void write(const Picture &picture, const trace::Trace *trace, const QString &path) const;
};

std::vector<ExportView> exportViews();

} // namespace stagelight
