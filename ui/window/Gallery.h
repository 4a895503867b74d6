#pragma once

#include "ui/window/Samples.h"

#include <QScrollArea>

class QGridLayout;
class QPushButton;

namespace stagelight {

/// What the window opens on: a way to start, the recent programs, the course and the samples.
class Gallery : public QScrollArea {
    Q_OBJECT

public:
    explicit Gallery(QWidget *parent = nullptr);

    void showRecentFiles();

signals:
    void newRequested(stagelight::SourceLanguage language);
    void openRequested();
    void sevenWaysChosen();
    void fileChosen(const QString &path);
    void sampleChosen(const QString &path);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeWelcome();
    QLayout *makeCourseHeading();
    QLayout *makeCourse(Shelf shelf);
    QLayout *makeSamples();

    QWidget *recent;
    QGridLayout *recentGrid;
    QPushButton *create;
    QPushButton *resume;
    QString nextLesson;
};

} // namespace stagelight
