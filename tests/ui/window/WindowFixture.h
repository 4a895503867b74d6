#pragma once

#include "tests/ui/Scratch.h"
#include "ui/document/Document.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"
#include "ui/window/Gallery.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Workspace.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

#include <gmock/gmock.h>

#include <deque>

namespace stagelight {

/// Answers modal dialogs in the order given. One that is not expected, or that never comes, fails the test.
class DialogAnswers {
public:
    DialogAnswers() {
        QObject::connect(&poll, &QTimer::timeout, [this] { answerNext(); });
        poll.start(1);
    }
    ~DialogAnswers() { EXPECT_TRUE(answers.empty()) << "a dialog did not appear"; }

    void chooseFile(const QString &path) {
        answers.emplace_back([path](QDialog &dialog) {
            auto *name = dynamic_cast<QFileDialog &>(dialog).findChild<QLineEdit *>("fileNameEdit");
            dialog.findChild<QListView *>("listView")->clearSelection();
            name->setText(path);
            // Queued, since a further question from inside this timer's slot would never be answered.
            QMetaObject::invokeMethod(&dialog, &QDialog::accept, Qt::QueuedConnection);
        });
    }

    void acceptSuggestion() {
        answers.emplace_back([](QDialog &dialog) {
            QMetaObject::invokeMethod(&dialog, &QDialog::accept, Qt::QueuedConnection);
        });
    }

    void pressButton(const QString &label, const QString &expectedWords) {
        answers.emplace_back([=](QDialog &dialog) {
            auto &box = dynamic_cast<QMessageBox &>(dialog);
            EXPECT_THAT(box.text().toStdString(), testing::HasSubstr(expectedWords.toStdString()));
            for (QAbstractButton *button : box.buttons()) {
                if (button->text().remove(u'&') == label) {
                    QTest::mouseClick(button, Qt::LeftButton);
                    return;
                }
            }
            ADD_FAILURE() << "no button says " << label.toStdString();
            box.reject();
        });
    }

private:
    void answerNext() {
        auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
        if (!dialog || dialog == answered) {
            return;
        }
        answered = dialog;
        if (answers.empty()) {
            ADD_FAILURE() << "an unexpected dialog: " << dialog->property("text").toString().toStdString();
            dialog->reject();
        } else {
            answers.front()(*dialog);
            answers.pop_front();
        }
    }

    QTimer poll;
    QPointer<QDialog> answered;
    std::deque<std::function<void(QDialog &)>> answers;
};

/// The real window on fresh settings, worked with mouse and key events.
struct WindowFixture {
    WindowFixture() {
        window.setWindowState(Qt::WindowNoState);
        window.resize(1440, 900);
        window.show();
        activate();
    }
    ~WindowFixture() { QSettings().clear(); }

    Workspace &workspace() const { return *window.workspace(); }
    Document &document() const { return workspace().document(); }
    Playback &playback() const { return workspace().watchPage().playback(); }

    /// Without a window manager, nothing else gives the window back its focus after a dialog or a menu.
    void activate() {
        window.activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
        QApplication::processEvents();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        activate();
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }
    void click(const QWidget &widget) {
        activate();
        if (auto *gallery = window.findChild<Gallery *>(); gallery->isAncestorOf(&widget)) {
            const QPoint centre = widget.mapTo(gallery->widget(), widget.rect().center());
            gallery->ensureVisible(centre.x(), centre.y());
        }
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                          widget.mapTo(&window, widget.rect().center()));
    }

    /// The visible one whose text or accessible name starts so.
    QAbstractButton &button(const QString &start) const {
        QApplication::processEvents();
        for (QAbstractButton *each : window.findChildren<QAbstractButton *>()) {
            if (each->isVisible() &&
                (each->text().startsWith(start) || each->accessibleName().startsWith(start))) {
                return *each;
            }
        }
        throw std::invalid_argument("no button says " + start.toStdString());
    }

    /// Clicks an item in the menu of one of the top bar's buttons.
    void chooseFrom(const QString &buttonText, const QString &item) {
        QMenu &menu = *dynamic_cast<QPushButton &>(button(buttonText)).menu();
        menu.popup({});
        const QList<QAction *> actions = menu.actions();
        const auto found = std::ranges::find(actions, item, &QAction::text);
        ASSERT_NE(found, actions.end()) << item.toStdString();
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*found).center());
        activate();
    }

    void open(const QString &name, std::string_view text) {
        ASSERT_TRUE(window.openFile(scratch.write(name, text)));
    }

    /// All that the run printed, once it has ended.
    std::string outputOfRun() const {
        EXPECT_TRUE(becomesTrue([this] { return !document().isRunning(); }));
        const trace::Replay replay(*document().runTrace());
        return trace::Instant(replay, replay.end()).output();
    }

    std::string run() {
        click(*workspace().findChild<QPushButton *>("run"));
        return outputOfRun();
    }

    ScratchDir scratch;
    DialogAnswers dialogs;
    MainWindow window;
};

} // namespace stagelight
