#pragma once

#include "tests/engine/trace/Programs.h"
#include "tests/ui/Scratch.h"
#include "ui/document/Document.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"
#include "ui/watch/panels/DrawingView.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

#include <gmock/gmock.h>

namespace stagelight {

/// Drives a Watch page as its user would.
class WatchPageTest : public testing::Test {
protected:
    void open(const std::string &body) {
        document = std::make_unique<Document>(programs::withContext(body), scratch.path("test.py"));
        page = std::make_unique<WatchPage>(*document);
        page->resize(1280, 660);
        page->show();
        ASSERT_TRUE(QTest::qWaitForWindowActive(page.get()));
    }

    /// Leaves the replay paused at its start.
    void watch(const std::string &body) {
        open(body);
        click("Run and watch");
        ASSERT_TRUE(becomesTrue([&] { return !document->isRunning(); }));
        press(Qt::Key_Home);
    }

    void awaitRun() const {
        ASSERT_TRUE(becomesTrue([&] { return !document->isRunning(); }));
    }

    std::string label(const QString &name) const {
        return page->findChild<QLabel *>(name)->text().toStdString();
    }

    void press(Qt::Key key) { QTest::keyClick(page->windowHandle(), key); }

    QPushButton *button(const QString &text) const {
        const QList<QPushButton *> buttons = page->findChildren<QPushButton *>();
        const auto found = std::ranges::find_if(buttons, [&](const QPushButton *candidate) {
            return candidate->isVisible() && candidate->text().startsWith(text);
        });
        return found == buttons.end() ? nullptr : *found;
    }

    void click(const QString &text) const {
        ASSERT_NE(button(text), nullptr) << text.toStdString();
        QTest::mouseClick(button(text), Qt::LeftButton);
    }

    template <class Widget>
    Widget &named(const QString &name) const {
        const QList<Widget *> widgets = page->findChildren<Widget *>();
        return **std::ranges::find(widgets, name, &QWidget::accessibleName);
    }

    DrawingView &board() const { return named<DrawingView>("Partitions and their records"); }

    /// What the view shows, once its records have landed, whose tip starts with that text.
    std::vector<Hotspot> shown(DrawingView &view, const QString &tip) const {
        EXPECT_TRUE(becomesTrue([&] { return !page->playback().motion(); }));
        view.grab();
        std::vector<Hotspot> found = view.hotspots();
        std::erase_if(found, [&](const Hotspot &hotspot) { return !hotspot.tip.startsWith(tip); });
        return found;
    }

    void clickOn(DrawingView &view, const QString &tip) const {
        ASSERT_TRUE(becomesTrue([&] { return !shown(view, tip).empty(); }));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          shown(view, tip).front().box.center().toPoint());
    }

    void seek(trace::Step::Role role) const {
        page->playback().seek(programs::firstStep(page->playback().recording()->replay, role));
    }

    std::string narration() const { return label("narration"); }
    std::string output() const { return named<QPlainTextEdit>("Output so far").toPlainText().toStdString(); }
    trace::Position position() const { return page->playback().instant().position(); }

    ScratchDir scratch;
    std::unique_ptr<Document> document;
    std::unique_ptr<WatchPage> page;
};

} // namespace stagelight
