#pragma once

#include "ui/compare/ColumnPainting.h"

#include <QWidget>

class QHBoxLayout;
class QPushButton;
class QStackedLayout;

namespace stagelight {

namespace pipeline {
struct Rivalry;
}
class ColumnCard;
class Document;
class VerdictBanner;
class WatchedColumn;

/// Two to seven programs side by side, under the verdict on them.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Document &document, QWidget *parent = nullptr);

    Comparison &comparison() const { return *compared; }
    const CompareSheet &sheet() const { return shown; }
    const ColumnLook &look() const { return looking; }
    /// What this set of programs is called; empty if nothing in particular.
    const QString &title() const { return name; }
    /// Null unless a column is open in Watch.
    WatchedColumn *watchedColumn() const { return watched; }

    /// Replaces the columns, and runs them.
    void compare(std::vector<ComparedProgram> programs, const QString &title = {});
    void compareFiles(const QStringList &paths, const QString &title);
    /// The open document as it is written, beside itself with a block's rival.
    void compareRivals(const pipeline::Rivalry &rivalry);
    /// Adds columns; a single one on an empty page goes beside the open document.
    /// Says so if one cannot be read or does not fit.
    void addFiles(const QStringList &paths);
    /// The open document, as a program that follows its edits.
    ComparedProgram ownProgram() const;
    void runAll();
    void watch(int column);

signals:
    void sevenRequested();
    /// The title, or whether programs are running.
    void changed();

protected:
    void showEvent(QShowEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeInvitation();
    QWidget *makeBoard();
    QWidget *makeBottomBar();
    void chooseFiles();
    void closeWatch();
    void stepTo(std::optional<int> step);
    void readComparison();
    void showSheet();

    Document &document;
    Comparison *compared;
    CompareSheet shown;
    ColumnLook looking;
    std::optional<int> step; ///< Of the sheet's stops.
    QString name;

    QStackedLayout *states;
    VerdictBanner *banner;
    QHBoxLayout *cardRow = nullptr;
    std::vector<ColumnCard *> cards;
    WatchedColumn *watched = nullptr;
    QPushButton *adding = nullptr;
    QPushButton *code = nullptr;
    QPushButton *stepping = nullptr;
    QPushButton *earlier = nullptr;
    QPushButton *later = nullptr;
    QPushButton *running = nullptr;
};

} // namespace stagelight
