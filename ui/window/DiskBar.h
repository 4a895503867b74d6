#pragma once

#include "ui/document/Document.h"
#include "ui/theme/OfferBar.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace stagelight {

/// Keeps a document up with its file. It shows only when the user must choose: the file has changed under
/// their edits, or it has gone.
class DiskBar : public OfferBar {
    Q_OBJECT

public:
    explicit DiskBar(Document &document);

private:
    void check();
    void watch();
    void reload();

    Document &document;
    QFileSystemWatcher watcher;
    QTimer settling;
    Document::FileState told = Document::FileState::Same;
};

} // namespace stagelight
