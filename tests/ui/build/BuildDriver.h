#pragma once

#include "tests/ui/Scratch.h"
#include "ui/build/BuildModel.h"
#include "ui/build/BuildPage.h"
#include "ui/build/Inspector.h"
#include "ui/build/Palette.h"
#include "ui/build/PipelineCanvas.h"

#include <QApplication>
#include <QMimeData>
#include <QTabBar>
#include <QWindow>

namespace stagelight {

/// Works a BuildPage as a student does. Mouse and key events go to its window, which must be shown, and
/// reach the widgets by the usual route.
class BuildDriver {
public:
    explicit BuildDriver(BuildPage &page) : page(page), canvas(page.canvas()) {}

    /// These give points of the window, once the blocks stand still.
    QPoint block(const QString &title, int skipped = 0) const {
        const int found = index(title, skipped);
        canvas.reveal(QRectF(canvas.toContent(canvas.blockRect(found).topLeft()), QSizeF(200, 120)));
        return onCanvas(canvas.blockRect(found).topLeft() + QPoint(60, 20));
    }
    QPoint output(const QString &title, int skipped = 0) const {
        return onCanvas(canvas.outputPort(index(title, skipped)));
    }
    QPoint arrowInto(const QString &title, int skipped = 0) const {
        return onCanvas(canvas.arrowMiddle(index(title, skipped)));
    }
    QPoint emptySpot() const { return onCanvas(canvas.viewport()->rect().bottomRight() - QPoint(60, 60)); }
    QPoint entry(const QString &title) const {
        const QRect place = page.blockPalette().revealEntry(title);
        EXPECT_FALSE(place.isEmpty()) << title.toStdString() << " is not in the palette";
        return page.blockPalette().viewport()->mapTo(page.window(), place.center());
    }

    void click(QPoint point) const { QTest::mouseClick(window(), Qt::LeftButton, {}, point); }
    void doubleClick(QPoint point) const { QTest::mouseDClick(window(), Qt::LeftButton, {}, point); }
    void hold(QPoint from, QPoint to) const {
        QTest::mousePress(window(), Qt::LeftButton, {}, from);
        QTest::mouseMove(window(), (from + to) / 2);
        QTest::mouseMove(window(), to);
    }
    void release(QPoint point) const { QTest::mouseRelease(window(), Qt::LeftButton, {}, point); }
    void drag(QPoint from, QPoint to) const {
        hold(from, to);
        release(to);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window(), key, modifiers);
    }
    /// A line break is Enter.
    void type(std::string_view text) const {
        for (const char c : text) {
            c == '\n' ? press(Qt::Key_Return) : QTest::keyClick(window(), c);
        }
    }

    /// Drops a file from the desktop. Returns whether the canvas took it.
    bool dropFile(const QString &path, QPoint point) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window(), &enter);
        return enter.isAccepted() && QApplication::sendEvent(window(), &drop) && drop.isAccepted();
    }

    /// A control of the inspector, by its label.
    QWidget &field(const QString &name) const {
        QApplication::processEvents();
        for (QWidget *control : page.inspector().findChildren<QWidget *>()) {
            if (control->accessibleName() == name && control->isVisible()) {
                return *control;
            }
        }
        throw std::invalid_argument("the inspector has no " + name.toStdString());
    }
    /// Types over what a field holds.
    void fill(const QString &name, std::string_view text) const {
        QWidget &control = field(name);
        click(control.mapTo(page.window(), control.rect().center()));
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
    }
    void chooseTab(const QString &name, int tab) const {
        const auto &tabs = dynamic_cast<QTabBar &>(field(name));
        click(tabs.mapTo(page.window(), tabs.tabRect(tab).center()));
    }

    QStringList titles() const {
        QStringList all;
        for (const pipeline::Block &each : page.model().pipeline().blocks) {
            all << toQString(each.title);
        }
        return all;
    }

private:
    int index(const QString &title, int skipped) const {
        EXPECT_TRUE(becomesTrue([&] { return canvas.isSettled(); }));
        return canvas.findBlock(title, skipped);
    }
    QPoint onCanvas(QPoint point) const { return canvas.viewport()->mapTo(page.window(), point); }
    QWindow *window() const { return page.window()->windowHandle(); }

    BuildPage &page;
    PipelineCanvas &canvas;
};

} // namespace stagelight
