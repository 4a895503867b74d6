#pragma once

#include <QTabBar>

namespace stagelight {

/// A row of choices, one of them current. Keys, signals and accessibility are QTabBar's; `tabBarClicked`
/// tells a user's choice from the program's.
class Tabs : public QTabBar {
    Q_OBJECT

public:
    enum class Look : std::uint8_t {
        Segmented,  ///< A raised pill on a sunken track.
        Underlined, ///< Bare words, for the header of a card.
    };

    Tabs(Look look, const QStringList &labels, QWidget *parent = nullptr);

protected:
    QSize tabSizeHint(int index) const override;
    QSize minimumTabSizeHint(int index) const override;
    void paintEvent(QPaintEvent *event) override;

private:
    Look look;
};

} // namespace stagelight
