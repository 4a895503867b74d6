#pragma once

#include <QMenu>

#include <functional>

namespace stagelight {

struct Exhibit;
struct ExportView;
class Workspace;

/// Offers each view of an open program for a file or the clipboard, and the scale of pictures made of pixels.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    explicit ExportMenu(Workspace &workspace);

    /// Asks where the view should go, suggesting `ending` if there is one, and writes it there.
    void exportView(const QString &name, const QString &ending = {});
    void copyView(const QString &name);

signals:
    /// A few words that confirm an export or a copy.
    void succeeded(const QString &words);

private:
    void addView(QMenu &menu, const ExportView &view, const QString &label, const std::function<void()> &act);
    void addScales();
    QString askPath(const ExportView &view, const QString &ending);
    /// Tells the user if the view has nothing to show, or if `use` throws.
    void withExhibit(const QString &name,
                     const std::function<void(const ExportView &, const Exhibit &)> &use);

    Workspace &workspace;
    QAction *answers = nullptr;
    QString lastFolder;
};

} // namespace stagelight
