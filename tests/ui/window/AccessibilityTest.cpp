#include "tests/ui/window/WindowFixture.h"
#include "ui/document/AssistedEdit.h"
#include "ui/lessons/BlockEditor.h"
#include "ui/lessons/Presentation.h"
#include "ui/window/Samples.h"
#include "ui/window/SevenWays.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QButtonGroup>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace stagelight {
namespace {

template <class... Kinds>
bool isOneOf(const QWidget *widget) {
    return ((qobject_cast<const Kinds *>(widget) != nullptr) || ...);
}

/// Something that is worked by itself, and not a part that its owner's keys work.
bool isControl(const QWidget *widget) {
    if (isOneOf<QScrollBar, QHeaderView, QScrollArea>(widget) ||
        isOneOf<QComboBox, QAbstractSpinBox, QLineEdit, QTabBar, QAbstractItemView>(widget->parentWidget())) {
        return false;
    }
    return isOneOf<QAbstractButton, QAbstractSlider, QAbstractScrollArea, QComboBox, QAbstractSpinBox,
                   QLineEdit, QTabBar>(widget) ||
           ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->focusProxy() == nullptr &&
            !isOneOf<QScrollArea>(widget));
}

std::string describeControl(const QWidget *widget) {
    QStringList path;
    for (; widget != nullptr && path.size() < 5; widget = widget->parentWidget()) {
        path << widget->metaObject()->className() + (u' ' + widget->accessibleName()).trimmed().prepend(u'#');
    }
    return path.join(" in ").toStdString();
}

/// Every widget that pressing Tab leads to.
QSet<const QWidget *> tabStops(QWidget &window) {
    window.activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
    QSet<const QWidget *> stops;
    do {
        QWidget *focused = window.focusWidget();
        stops << focused;
        if (isOneOf<AssistedEdit, BlockEditor>(focused)) {
            QTest::keyClick(focused, Qt::Key_Escape);
        }
        QTest::keyClick(focused != nullptr ? focused : &window, Qt::Key_Tab);
    } while (!stops.contains(window.focusWidget()));
    return stops;
}

/// Of buttons that exclude each other, Tab leads to one and the arrows to the rest.
bool isReached(const QWidget *widget, const QSet<const QWidget *> &stops) {
    const auto *button = qobject_cast<const QAbstractButton *>(widget);
    const QButtonGroup *group = button == nullptr ? nullptr : button->group();
    return stops.contains(widget) ||
           (group != nullptr &&
            std::ranges::any_of(group->buttons(), [&](auto *each) { return stops.contains(each); }));
}

void expectAccessible(QWidget &window) {
    QApplication::processEvents();
    const QSet<const QWidget *> stops = tabStops(window);
    int controls = 0;
    for (QWidget *widget : window.findChildren<QWidget *>()) {
        if (widget->window() != &window || !widget->isVisible() || !widget->isEnabled() ||
            !isControl(widget)) {
            continue;
        }
        ++controls;
        // Qt would name a combo box after whatever it holds, which does not say what it is for.
        const QString name = isOneOf<QAbstractButton>(widget)
                                 ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name)
                                 : widget->accessibleName();
        EXPECT_TRUE(std::ranges::any_of(name, [](QChar each) { return each.isLetterOrNumber(); }))
            << "no accessible name: " << describeControl(widget);
        EXPECT_TRUE(isReached(widget, stops)) << "out of the keyboard's reach: " << describeControl(widget);
    }
    EXPECT_GT(controls, 0);
}

/// Goes through the tabs of every tab bar that comes into view.
void expectEveryTabAccessible(QWidget &window, QSet<const QTabBar *> &seen) {
    expectAccessible(window);
    const QList<QTabBar *> found = window.findChildren<QTabBar *>();
    for (const QPointer<QTabBar> &tabs : QList<QPointer<QTabBar>>(found.begin(), found.end())) {
        if (tabs && tabs->isVisible() && !seen.contains(tabs)) {
            seen << tabs;
            for (int index = 0; tabs && index < tabs->count(); ++index) {
                tabs->setCurrentIndex(index);
                expectEveryTabAccessible(window, seen);
            }
        }
    }
}

TEST(Accessibility, EveryControlHasANameAndIsInTheKeyboardsReach) {
    WindowFixture app;
    expectAccessible(app.window);
    for (const char *name : {"word_count.py", "lessons/15_optimizer.py", "exercises/2_word_count.py"}) {
        SCOPED_TRACE(name);
        ASSERT_TRUE(app.window.openFile(samplesFolder() + u'/' + name));
        ASSERT_TRUE(becomesTrue([&] { return app.document().isPreviewCurrent(); }));
        app.run();
        for (const trace::Operator &op : app.document().runTrace()->operators) {
            app.workspace().showPage(Workspace::Page::Build);
            app.document().select(op.span);
            expectAccessible(app.window);
        }
        QSet<const QTabBar *> seen;
        expectEveryTabAccessible(app.window, seen);

        app.workspace().showPage(Workspace::Page::Watch);
        app.press(Qt::Key_F5);
        ASSERT_TRUE(becomesTrue([&] { return app.window.findChild<Presentation *>() != nullptr; }));
        expectAccessible(*app.window.findChild<Presentation *>());
        delete app.window.findChild<Presentation *>();
    }
    app.click(app.button("Gallery"));
    app.click(*app.window.findChild<SevenWays *>());
    ASSERT_TRUE(becomesTrue([&] { return !app.workspace().isRunning(); }));
    expectAccessible(app.window);
}

} // namespace
} // namespace stagelight
