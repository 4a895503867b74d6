#include "tests/ui/window/RandomUser.h"

#include "engine/trace/Wire.h"
#include "ui/document/Document.h"
#include "ui/window/FetchBar.h"
#include "ui/window/Gallery.h"
#include "ui/window/Workspace.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QTimer>
#include <QWindow>

#include <iostream>

namespace stagelight {
namespace {

constexpr std::array typedPieces{"map",  "filter", "reduceByKey", "join", "sortBy", "groupBy", "select",
                                 "take", "save",   "sc.",         ".",    "(",      ")",       "\"",
                                 "0",    "7",      "-1",          "x",    "the",    " ",       "#"};

constexpr std::array pastedPieces{
    ">>> print(1)\n1\n",
    "\nprint(sc.parallelize(range(40), 5).map(lambda n: (n % 3, n)).groupByKey().count())\n",
    "\nprintln(sc.parallelize(1 to 9).sortBy(n => -n).first())\n",
    "\nspark.range(20).groupBy(\"id\").count().show()\n",
    "\nsc.parallelize([0]).map(lambda n: 1 // n).collect()\n",
    "é😀\r\n\t<b>&\u2029",
    ""};

std::vector<QKeyCombination> pressedKeys() {
    std::vector<QKeyCombination> keys;
    for (const Qt::Key key :
         {Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End, Qt::Key_PageUp,
          Qt::Key_Tab, Qt::Key_PageDown, Qt::Key_Space, Qt::Key_Return, Qt::Key_Backspace, Qt::Key_Escape,
          Qt::Key_Right, Qt::Key_Delete, Qt::Key_Return, Qt::Key_End, Qt::Key_PageDown}) {
        keys.emplace_back(key);
    }
    for (const char letter : std::string_view("ROSJKTAFWB12345")) {
        keys.emplace_back(static_cast<Qt::Key>(letter));
    }
    for (const char letter : std::string_view("ZZZYADXCV +-0")) {
        keys.push_back(Qt::CTRL | static_cast<Qt::Key>(letter));
    }
    keys.push_back(Qt::SHIFT | Qt::Key_Backtab);
    keys.push_back(Qt::SHIFT | Qt::Key_Down);
    return keys;
}

template <class Widget>
QList<Widget *> usableIn(const QWidget &surface) {
    QList<Widget *> found = surface.findChildren<Widget *>();
    found.removeIf([&](const QWidget *each) {
        return !each->isEnabled() || each->window() != &surface || each->visibleRegion().isEmpty();
    });
    return found;
}

void addActionsOf(const QWidget &menu, QList<QAction *> &actions) {
    for (QAction *action : menu.actions()) {
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator()) {
            continue;
        }
        if (QMenu *inner = action->menu()) {
            emit inner->aboutToShow();
            addActionsOf(*inner, actions);
        } else {
            actions << action;
        }
    }
}

/// A gesture may close the window that it is made in, and the rest of it then goes nowhere.
class Hand {
public:
    explicit Hand(const QWidget &surface) : window(surface.windowHandle()) {}

    void mouse(QTest::MouseAction action, QPoint point, Qt::MouseButton button = Qt::LeftButton) const {
        if (window) {
            QTest::mouseEvent(action, window, action == QTest::MouseMove ? Qt::NoButton : button, {}, point);
        }
    }
    void click(QPoint point, Qt::MouseButton button = Qt::LeftButton) const {
        mouse(QTest::MousePress, point, button);
        mouse(QTest::MouseRelease, point, button);
    }
    template <class Key>
    void key(Key key, Qt::KeyboardModifiers modifiers = {}) const {
        if (window && window->isVisible()) {
            QTest::keyClick(window, key, modifiers);
        }
    }

private:
    QPointer<QWindow> window;
};

} // namespace

RandomUser::RandomUser(quint32 seed, const ScratchDir &home, bool narrates)
    : random(seed), home(home), narrates(narrates) {}

void RandomUser::work(int steps) {
    stepsLeft = steps;
    QTimer::singleShot(0, this, &RandomUser::step);
    loop.exec();
    window.reset();
}

void RandomUser::step() {
    // The next is due before this one returns, which it does not while a dialog or a menu that it opens is
    // up.
    QTimer::singleShot(5, this, &RandomUser::step);
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
    const QWidget *waiting = menu ? static_cast<QWidget *>(menu) : dialog;
    if (!begunIn.empty() && (!waiting || std::ranges::count(begunIn, waiting) > 0)) {
        return;
    }
    if (--stepsLeft < 0 && begunIn.empty()) {
        loop.quit();
        return;
    }
    begunIn.push_back(waiting);
    if (begunIn.size() == 1 && (!window || !window->isVisible())) {
        restart();
    }
    refuseDownloads();
    std::vector<Gesture> gestures{{"click a control", 60, &RandomUser::clickControl},
                                  {"click", 30, &RandomUser::clickAnywhere},
                                  {"double-click", 12, &RandomUser::doubleClick},
                                  {"right-click", 6, &RandomUser::rightClick},
                                  {"drag", 24, &RandomUser::drag},
                                  {"scroll", 6, &RandomUser::scroll},
                                  {"hover", 6, &RandomUser::hover},
                                  {"type", 12, &RandomUser::type},
                                  {"press", 50, &RandomUser::press},
                                  {"paste", 4, &RandomUser::paste}};
    if (menu) {
        browse(*menu);
    } else if (dialog) {
        const bool isOwn = !qobject_cast<QFileDialog *>(dialog) && !qobject_cast<QMessageBox *>(dialog);
        isOwn && !oneIn(4) ? makeOneOf(gestures) : answer(*dialog);
    } else if (&surface() != window.get()) {
        oneIn(25) ? static_cast<void>(surface().close()) : makeOneOf(gestures);
    } else if (!window->workspace()) {
        makeOneOf({{"choose from the gallery", 6, &RandomUser::chooseFromGallery},
                   {"open", 3, &RandomUser::openFile},
                   {"click a control", 1, &RandomUser::clickControl}});
    } else {
        gestures.insert(gestures.end(), {{"trigger", 12, &RandomUser::triggerAction},
                                         {"choose from the gallery", 2, &RandomUser::chooseFromGallery},
                                         {"open", 1, &RandomUser::openFile},
                                         {"drop", 3, &RandomUser::dropFile},
                                         {"change a file", 3, &RandomUser::changeFile},
                                         {"change the page", 14, &RandomUser::changePage},
                                         {"resize", 2, &RandomUser::resize},
                                         {"run", 6, &RandomUser::run},
                                         {"interrupt a run", 4, &RandomUser::interruptRun},
                                         {"wait", 10, &RandomUser::awaitRun}});
        makeOneOf(gestures);
    }
    begunIn.pop_back();
}

void RandomUser::makeOneOf(const std::vector<Gesture> &gestures) {
    std::vector<const Gesture *> lots;
    for (const Gesture &gesture : gestures) {
        lots.insert(lots.end(), gesture.weight, &gesture);
    }
    // Without a window manager, nothing else gives a window the keyboard.
    if (!QApplication::activePopupWidget() && !surface().isActiveWindow()) {
        surface().activateWindow();
        QApplication::processEvents();
    }
    const Gesture *chosen = oneOf(lots);
    say(chosen->name);
    (this->*chosen->make)();
}

void RandomUser::restart() {
    say("start");
    window.reset();
    window = std::make_unique<MainWindow>();
    window->setWindowState(Qt::WindowNoState);
    window->resize(1280, 720);
    window->show();
}

void RandomUser::refuseDownloads() const {
    if (const Workspace *open = window->workspace()) {
        open->findChild<FetchBar *>()->setEnabled(false);
        open->document().answerFetch({});
    }
}

void RandomUser::answer(QDialog &dialog) {
    say(QString("answer ") + dialog.metaObject()->className());
    if (auto *files = qobject_cast<QFileDialog *>(&dialog); files && !oneIn(4)) {
        chooseFile(*files);
    } else if (auto *box = qobject_cast<QMessageBox *>(&dialog)) {
        oneOf(box->buttons())->click();
    } else {
        dialog.reject();
    }
}

/// It is never clicked in, since that could lead anywhere on the disk.
void RandomUser::chooseFile(QFileDialog &dialog) {
    dialog.setDirectory(home.path("work"));
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    const QString fresh = home.path(oneOf(QStringList{"work/new", "other/new", "absent/new"}));
    dialog.findChild<QLineEdit *>("fileNameEdit")->setText(saves && !oneIn(4) ? fresh : someFile());
    static_cast<QDialog &>(dialog).accept();
}

void RandomUser::browse(QMenu &menu) {
    if (menu.isEmpty() || oneIn(4)) {
        menu.close();
        return;
    }
    QAction *item = oneOf(menu.actions());
    say("choose " + item->text());
    menu.setActiveAction(item);
    Hand(menu).click(menu.actionGeometry(item).center());
}

void RandomUser::clickControl() {
    QList<QWidget *> controls = usableIn<QWidget>(surface());
    controls.removeIf([](const QWidget *each) {
        return (each->focusPolicy() == Qt::NoFocus && !qobject_cast<const QAbstractButton *>(each)) ||
               each->objectName() == "home";
    });
    if (!controls.isEmpty()) {
        const QWidget *control = oneOf(controls);
        say(QStringList{control->metaObject()->className(), control->accessibleName(),
                        control->property("text").toString().left(40)}
                .join(u' '));
        Hand(surface()).click(pointIn(*control));
    }
}

void RandomUser::clickAnywhere() {
    Hand(surface()).click(somePoint());
}

void RandomUser::doubleClick() {
    Hand(surface()).mouse(QTest::MouseDClick, somePoint());
}

void RandomUser::rightClick() {
    Hand(surface()).click(somePoint(), Qt::RightButton);
}

void RandomUser::drag() {
    const Hand hand(surface());
    const QPoint from = somePoint();
    const QPoint to = somePoint();
    hand.mouse(QTest::MousePress, from);
    hand.mouse(QTest::MouseMove, (from + to) / 2);
    if (oneIn(4) && !QApplication::activeModalWidget()) {
        press();
    }
    hand.mouse(QTest::MouseMove, to);
    hand.mouse(QTest::MouseRelease, to);
}

void RandomUser::scroll() {
    const QPoint point = somePoint();
    QWheelEvent wheel(point, surface().mapToGlobal(point), {}, {0, random.bounded(-600, 600)}, {},
                      oneIn(3) ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(surface().windowHandle(), &wheel);
}

void RandomUser::hover() {
    const QPoint point = somePoint();
    Hand(surface()).mouse(QTest::MouseMove, point);
    if (QWidget *under = surface().childAt(point)) {
        QHelpEvent help(QEvent::ToolTip, under->mapFrom(&surface(), point), surface().mapToGlobal(point));
        QApplication::sendEvent(under, &help);
    }
}

void RandomUser::type() {
    const Hand hand(surface());
    const std::string_view piece = oneOf(typedPieces);
    say(QString::fromUtf8(piece));
    for (const char each : piece) {
        hand.key(each);
    }
    if (oneIn(2)) {
        hand.key(Qt::Key_Return);
    }
}

void RandomUser::press() {
    const Hand hand(surface());
    const QKeyCombination keys = oneOf(pressedKeys());
    say(QKeySequence(keys).toString());
    for (int times = oneIn(4) ? 6 : 1; times > 0; --times) {
        hand.key(keys.key(), keys.keyboardModifiers());
    }
}

void RandomUser::paste() {
    QGuiApplication::clipboard()->setText(oneOf(pastedPieces));
    Hand(surface()).key(Qt::Key_V, Qt::ControlModifier);
}

void RandomUser::triggerAction() {
    QList<QAction *> actions;
    addActionsOf(*window->menuBar(), actions);
    QAction *action = oneOf(actions);
    say(action->text());
    action->trigger();
}

void RandomUser::chooseFromGallery() {
    QList<QAbstractButton *> buttons = window->findChild<Gallery *>()->findChildren<QAbstractButton *>();
    buttons.removeIf([](const QWidget *each) { return each->isHidden(); });
    QAbstractButton *button = oneOf(buttons);
    say(button->text());
    button->click();
}

void RandomUser::openFile() {
    window->openFile(someFile());
}

void RandomUser::dropFile() {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(someFile())});
    const QPoint point = somePoint();
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragLeaveEvent leave;
    QApplication::sendEvent(window->windowHandle(), &enter);
    QApplication::sendEvent(window->windowHandle(),
                            enter.isAccepted() ? static_cast<QEvent *>(&drop) : &leave);
}

/// As another application would.
void RandomUser::changeFile() {
    const QString own = window->workspace()->document().path();
    QFile file(own.startsWith(home.path("work")) ? own : someFile());
    if (oneIn(3)) {
        file.rename(home.path("work/moved-" + QFileInfo(file).fileName()));
    } else if (file.open(QIODevice::Append)) {
        file.write(oneOf(pastedPieces));
    }
}

void RandomUser::changePage() {
    Hand(*window).key(oneOf(std::string_view("1122234")), Qt::ControlModifier);
}

void RandomUser::resize() {
    window->resize(random.bounded(300, 1600), random.bounded(200, 1000));
}

void RandomUser::run() {
    Hand(*window).key(Qt::Key_R, Qt::ControlModifier);
}

void RandomUser::interruptRun() {
    const QPointer<Workspace> open = window->workspace();
    open->run();
    QTest::qWait(random.bounded(60));
    if (open == window->workspace() && open->isRunning()) {
        Hand(*window).key(oneOf(std::string_view("...w")), Qt::ControlModifier);
    }
}

/// For a while only, since some programs never end.
void RandomUser::awaitRun() {
    std::ignore =
        QTest::qWaitFor([this] { return !window->workspace() || !window->workspace()->isRunning(); }, 1000);
    QTest::qWait(random.bounded(100));
}

QWidget &RandomUser::surface() const {
    QWidget *popup = QApplication::activePopupWidget();
    QWidget *modal = QApplication::activeModalWidget();
    return popup ? *popup : modal ? *modal : *window;
}

QPoint RandomUser::pointIn(const QWidget &widget) {
    const QRect seen = widget.visibleRegion().boundingRect();
    const int x = seen.left() + random.bounded(std::max(1, seen.width()));
    const int y = seen.top() + random.bounded(std::max(1, seen.height()));
    return widget.mapTo(widget.window(), QPoint(x, y));
}

/// Most often in one of the drawn views, where one widget has many things to hit.
QPoint RandomUser::somePoint() {
    const QList<QAbstractScrollArea *> views = usableIn<QAbstractScrollArea>(surface());
    return pointIn(views.isEmpty() || oneIn(3) ? surface() : *oneOf(views));
}

QString RandomUser::someFile() {
    const QString path = oneOf(QDir(home.path("work")).entryInfoList(QDir::Files)).filePath();
    say(path);
    return path;
}

void RandomUser::say(const QString &what) const {
    if (narrates) {
        std::cerr << stepsLeft << ": " << what.toStdString() << '\n';
    }
}

} // namespace stagelight
