#pragma once

#include "tests/ui/Scratch.h"
#include "ui/window/MainWindow.h"

#include <QEventLoop>
#include <QRandomGenerator>

class QDialog;
class QFileDialog;

namespace stagelight {

/// Works the whole window at random, through the events that a mouse and a keyboard send. It keeps to the
/// files in `home`, and agrees to no download.
class RandomUser : public QObject {
public:
    RandomUser(quint32 seed, const ScratchDir &home, bool narrates);

    void work(int steps);

private:
    struct Gesture {
        const char *name;
        int weight;
        void (RandomUser::*make)();
    };

    void step();
    void makeOneOf(const std::vector<Gesture> &gestures);
    void restart();
    void refuseDownloads() const;
    void answer(QDialog &dialog);
    void chooseFile(QFileDialog &dialog);
    void browse(QMenu &menu);

    // These reach whatever is on top.
    void clickControl();
    void clickAnywhere();
    void doubleClick();
    void rightClick();
    void drag();
    void scroll();
    void hover();
    void type();
    void press();
    void paste();

    // These need the main window on top.
    void triggerAction();
    void chooseFromGallery();
    void openFile();
    void dropFile();
    void changeFile();
    void changePage();
    void resize();
    void run();
    void interruptRun();
    void awaitRun();

    QWidget &surface() const;
    QPoint pointIn(const QWidget &widget);
    QPoint somePoint();
    QString someFile();
    void say(const QString &what) const;
    bool oneIn(int chances) { return random.bounded(chances) == 0; }
    template <class List>
    auto oneOf(const List &list) {
        return list[random.bounded(static_cast<int>(list.size()))];
    }

    QRandomGenerator random;
    const ScratchDir &home;
    bool narrates;
    std::unique_ptr<MainWindow> window;
    QEventLoop loop;
    int stepsLeft = 0;
    /// For each gesture that has yet to return, the dialog or menu that it began in.
    std::vector<const QWidget *> begunIn;
};

} // namespace stagelight
