#pragma once

#include <QScrollArea>

class QGridLayout;
class QLabel;

namespace stagelight {

/// What the window opens on: a way to start, the samples and the recent programs.
class Gallery : public QScrollArea {
    Q_OBJECT

public:
    explicit Gallery(QWidget *parent = nullptr);

    void showRecentFiles();

signals:
    void newRequested();
    void openRequested();
    void fileChosen(const QString &path);
    void sampleChosen(const QString &path);

private:
    QLayout *makeWelcome();
    QLayout *makeSamples();

    QLabel *recentHeading;
    QGridLayout *recentGrid;
};

} // namespace stagelight
