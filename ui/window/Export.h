#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/trace/RunRequest.h"
#include "ui/graph/Picture.h"
#include "ui/window/ExportOptions.h"

#include <QStringList>

#include <map>
#include <memory>
#include <vector>

namespace stagelight {

namespace trace {
struct Trace;
}
class WatchPage;
class Workspace;

/// What a view is drawn from.
struct ExportSource {
    /// The run. For a view that needs none, the command line gives a preview and the window may give nothing.
    std::shared_ptr<const trace::Trace> trace;
    SourceLanguage language{};
    /// Null on the command line, and for a compared run. What is on screen goes out as it stands.
    const Workspace *window = nullptr;
    /// The Watch page that shows this run, if there is one.
    const WatchPage *watch = nullptr;
    ExportOptions options;
    /// What gave the run, and how to run such a request to its end, for what the run did not keep.
    std::optional<RunRequest> request;
    std::function<std::shared_ptr<const trace::Trace>(const RunRequest &)> run;
};

/// One view of one program, ready to go to a file or the clipboard.
struct Exhibit {
    Picture picture; ///< Empty where the program has nothing to show.
    /// By ending, the files that are not made from the picture: "dot", or a "pdf" of several pages.
    std::map<QString, std::function<QByteArray()>> files;

    bool isEmpty() const { return picture.size.isEmpty() && !files.contains("pdf"); }
    /// In the format that the name asks for, whole or not at all. Throws DiskError.
    void write(const QString &path, const QString &title, qreal scale) const;
};

/// Something that can be exported, from the window or the command line.
struct ExportView {
    QString name; ///< As the command line has it.
    QString title;
    QString whyEmpty; ///< A sentence for when the program has nothing of it to show.
    /// May throw std::runtime_error with a sentence for the user.
    std::function<Exhibit(const ExportSource &)> prepare;
    QStringList endings{"png", "svg", "pdf"};
    bool needsRun = true;

    /// Whether a trace from Spark's event log has what it shows.
    bool suitsEventLog() const { return name == "lineage" || name == "shuffle" || name == "timeline"; }
    /// Empty if the name has one of the endings, else a sentence that lists them.
    QString complaintAbout(const QString &path) const;
};

/// A view that is listed here is in the Export menu and on the command line.
std::vector<ExportView> exportViews();

} // namespace stagelight
