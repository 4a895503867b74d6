#pragma once

#include <QFrame>

class QHBoxLayout;
class QVBoxLayout;

namespace stagelight {

class ElidedLabel;

/// A rounded panel with a title at its top left and a note at its top right.
class Card : public QFrame {
    Q_OBJECT

public:
    /// Without a title, a note or header widgets, it has no header.
    explicit Card(const QString &title = {}, QWidget *parent = nullptr);

    void setTitle(const QString &title);
    void setNote(const QString &note);
    QString title() const;
    QString note() const;
    /// Before the note: tabs in place of a title, say.
    void addLeadingWidget(QWidget *widget);
    /// After the note.
    void addTrailingWidget(QWidget *widget);

    /// Holds the content. Its margins line up with the title; a canvas or an editor may want less.
    QVBoxLayout *body() const { return content; }

private:
    QWidget *header;
    QHBoxLayout *headerRow;
    ElidedLabel *titleLabel;
    ElidedLabel *noteLabel;
    QVBoxLayout *content;
};

} // namespace stagelight
