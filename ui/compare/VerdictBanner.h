#pragma once

#include "ui/compare/Sheet.h"

#include <QWidget>

class QLabel;

namespace stagelight {

/// A headline and the sentences that explain it, on a colour that says how things stand.
class VerdictBanner : public QWidget {
    Q_OBJECT

public:
    explicit VerdictBanner(QWidget *parent = nullptr);

    void say(CompareSheet::Tone tone, const QString &headline, const QString &findings);
    QString text() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void applyColours();

    CompareSheet::Tone shownTone = CompareSheet::Tone::Neutral;
    QLabel *headlineLabel;
    QLabel *findingsLabel;
};

} // namespace stagelight
