#pragma once

#include "ui/theme/Card.h"

class QLineEdit;
class QPushButton;

namespace stagelight {

class ProseArea;
class Tour;

/// The open page's words, the field for a prediction, and the way back and on.
class LessonCard : public Card {
    Q_OBJECT

public:
    explicit LessonCard(Tour &tour, QWidget *parent = nullptr);

    /// What the last page's button says. Without one, that page has no way on.
    void setSequel(const QString &label);
    /// The way on is drawn as the main button, unless something else should be done first.
    void setUrgesOn(bool urges);
    void goOn();
    /// Puts the keyboard where Enter goes on.
    void takeFocus();
    /// The buttons stay in one place from page to page, unless a long text needs their room. Past half of
    /// `pageHeight`, that text scrolls.
    void fit(qreal scale, int pageHeight);

signals:
    void sequelRequested();

private:
    void showPage();

    Tour &tour;
    ProseArea *text;
    QLineEdit *prediction;
    QPushButton *back;
    QPushButton *next;
    QString sequel;
};

} // namespace stagelight
