#pragma once

#include "engine/trace/Family.h"
#include "ui/theme/Card.h"

#include <memory>

class QLabel;
class QLineEdit;
class QPushButton;

namespace stagelight {

class Document;
class DrawingView;
class Playback;

/// Tells where the followed record came from and went, and takes a key to follow. Where the run did not keep
/// what is asked for, it runs the program again for that key. It hides itself while nothing is followed.
class FollowPanel : public Card {
    Q_OBJECT

public:
    FollowPanel(Document &document, Playback &playback, QWidget *parent = nullptr);

    /// Shows the panel with its field ready for typing.
    void askForKey();

signals:
    /// It has been shown or hidden.
    void presenceChanged(bool isPresent);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void showFamily();
    void showExplanation();
    void setPresent(bool isPresent);
    /// Whether another run would keep more of the followed key than this one did.
    bool canKeepMore() const;
    void rerunForKey();

    Document &document;
    Playback &playback;
    QLineEdit *key;
    QLabel *explanation;
    QPushButton *keepMore;
    DrawingView *view;
    std::shared_ptr<const trace::Family> family; ///< That the view has drawn.
};

} // namespace stagelight
