#pragma once

#include <QMenu>

namespace stagelight {

struct ExportView;
struct Picture;
class Workspace;

/// Offers each view of an open program for export, and asks where it should go.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    explicit ExportMenu(Workspace &workspace);

private:
    Picture pictureOf(const ExportView &view) const;
    QString askPath(const ExportView &view);
    void exportView(const ExportView &view);

    Workspace &workspace;
    QString lastFolder;
};

} // namespace stagelight
