#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QScrollArea>

class QGridLayout;

namespace stagelight {

/// What the window opens on: a way to start, the recent programs and the samples.
class Gallery : public QScrollArea {
    Q_OBJECT

public:
    explicit Gallery(QWidget *parent = nullptr);

    void showRecentFiles();

signals:
    void newRequested(stagelight::SourceLanguage language);
    void openRequested();
    void fileChosen(const QString &path);
    void sampleChosen(const QString &path);

private:
    QLayout *makeWelcome();
    QLayout *makeSamples();

    QWidget *recent;
    QGridLayout *recentGrid;
};

} // namespace stagelight
