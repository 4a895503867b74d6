#pragma once

#include "ui/theme/Theme.h"

#include <QObject>

namespace stagelight {

/// Keeps the application's palette and style sheet in step with the chosen theme. Every widget is
/// repainted after a change, so only those that store colours need the signal.
///
/// The style sheet (assets/style.qss) knows these values of a widget's "role" property:
/// buttons "primary", "danger" and "quiet"; labels "title", "heading", "note", "description",
/// "notice" and "error";
/// fields "search" and "error"; text and list views "bare".
class Appearance : public QObject {
    Q_OBJECT

public:
    enum class Choice : std::uint8_t { System, Light, Dark };

    static Appearance &instance();

    const Theme &theme() const { return *current; }
    Choice choice() const { return chosen; }
    /// Applies the choice, and remembers it for the next start.
    void choose(Choice choice);
    /// Applies the remembered choice.
    void restore();

signals:
    void changed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    Appearance();
    void apply();

    const Theme *current = &lightTheme();
    Choice chosen = Choice::System;
};

inline const Theme &currentTheme() {
    return Appearance::instance().theme();
}

/// Sets the "role" property, and restyles the widget if it is already shown.
void setRole(QWidget *widget, const char *role);

} // namespace stagelight
