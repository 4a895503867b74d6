#include "ui/theme/Appearance.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QSettings>
#include <QStyle>
#include <QWidget>

namespace stagelight {
namespace {

constexpr auto themeSetting = "theme";

QPalette paletteOf(const Theme &theme) {
    QPalette palette(theme.card, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::AlternateBase, theme.well);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme &theme) {
    QFile file(":/style.qss");
    if (!file.open(QIODevice::ReadOnly)) {
        qFatal("The style sheet was not built in");
    }
    QString sheet = QString::fromUtf8(file.readAll());
    const std::initializer_list<std::pair<QString, QColor>> colours = {
        {"window", theme.window},
        {"card", theme.card},
        {"well", theme.well},
        {"hover", blend(theme.card, theme.text, 0.05)},
        {"border", theme.border},
        {"track", theme.track},
        {"text", theme.text},
        {"muted", theme.muted},
        {"faint", theme.faint},
        {"accent", theme.accent},
        {"accentHover", blend(theme.accent, theme.text, 0.2)},
        {"accentHalf", theme.accentHalf},
        {"accentSoft", theme.accentSoft},
        {"onAccent", theme.onAccent},
        {"error", theme.error},
        {"errorSoft", theme.errorSoft},
        {"warning", theme.warning},
        {"warningSoft", theme.warningSoft},
    };
    for (const auto &[name, colour] : colours) {
        sheet.replace("var(--" + name + ")", colour.name());
    }
    return sheet;
}

/// Qt 6.4 has no colour scheme to ask for, but the platform's own palette tells.
bool systemIsDark() {
    QApplication::setPalette(QPalette());
    const QPalette system = QApplication::palette();
    return system.color(QPalette::Window).lightness() < system.color(QPalette::WindowText).lightness();
}

} // namespace

Appearance::Appearance() : QObject(qApp) {
    qApp->installEventFilter(this);
}

Appearance &Appearance::instance() {
    static auto *const appearance = new Appearance;
    return *appearance;
}

void Appearance::choose(Choice choice) {
    QSettings().setValue(themeSetting, static_cast<int>(choice));
    chosen = choice;
    apply();
}

void Appearance::restore() {
    const int stored = QSettings().value(themeSetting).toInt();
    chosen = static_cast<Choice>(std::clamp(stored, 0, static_cast<int>(Choice::Dark)));
    apply();
}

void Appearance::apply() {
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(uiFont());
    }
    const bool dark = chosen == Choice::System ? systemIsDark() : chosen == Choice::Dark;
    current = dark ? &darkTheme() : &lightTheme();
    QApplication::setPalette(paletteOf(*current));
    qApp->setStyleSheet(styleSheetOf(*current));
    emit changed();
}

bool Appearance::eventFilter(QObject *watched, QEvent *event) {
    if (event->type() == QEvent::ThemeChange && watched->isWindowType() && chosen == Choice::System) {
        QMetaObject::invokeMethod(this, &Appearance::apply, Qt::QueuedConnection);
    }
    return false;
}

void setRole(QWidget *widget, const char *role) {
    widget->setProperty("role", role);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

} // namespace stagelight
