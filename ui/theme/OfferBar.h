#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace stagelight {

/// Offers one thing and does not wait for an answer. It is hidden while it has nothing to offer.
class OfferBar : public QFrame {
    Q_OBJECT

public:
    explicit OfferBar(QWidget *parent = nullptr);

    /// Replaces any earlier offer. `action` labels the button, and may have a mnemonic. The offer stands
    /// until it is hidden.
    void offer(const QString &message, const QString &action, std::function<void()> act);
    /// Shows the message with nothing to accept.
    void tell(const QString &message);
    void accept();

signals:
    void visibilityChanged();

protected:
    bool event(QEvent *event) override;

private:
    QLabel *words;
    QPushButton *yes;
    QPushButton *no;
    std::function<void()> onAccept;
};

} // namespace stagelight
