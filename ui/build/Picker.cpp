#include "ui/build/Picker.h"

#include "ui/build/BlockFacts.h"
#include "ui/theme/Wheel.h"

#include <QAbstractItemView>
#include <QStylePainter>

namespace stagelight {
namespace {

constexpr int pickerChrome = 34; ///< The padding, the border and the arrow.

} // namespace

Picker::Picker(const QString &name) {
    setAccessibleName(name);
    letWheelPass(*this);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setMaxVisibleItems(14);
    connect(this, &QComboBox::currentIndexChanged, this, &QWidget::updateGeometry);
}

void Picker::offer(const QStringList &values, const QStringList &labels) {
    if (std::exchange(offered, values) == values) {
        return;
    }
    const QSignalBlocker quiet(this);
    const QString typed = currentText();
    clear();
    for (qsizetype i = 0; i < values.size(); ++i) {
        addItem(labels[i], values[i]);
    }
    if (isEditable()) {
        setEditText(typed);
    }
}

void Picker::offer(const std::vector<std::string> &values) {
    QStringList texts;
    std::ranges::transform(values, std::back_inserter(texts), toQString);
    texts.removeDuplicates();
    offer(texts, texts);
}

void Picker::offer(std::span<const pipeline::Choice> choices) {
    QStringList values;
    QStringList labels;
    for (const pipeline::Choice &choice : choices) {
        values << toQString(choice.value);
        labels << toQString(choice.label);
    }
    offer(values, labels);
}

void Picker::choose(std::string_view value) {
    const QSignalBlocker quiet(this);
    const QString text = toQString(value);
    if (isEditable() && currentText() != text) {
        setEditText(text);
    } else if (!isEditable()) {
        if (findData(text) < 0) {
            addItem(text, text);
        }
        setCurrentIndex(findData(text));
    }
    updateGeometry();
}

std::string Picker::value() const {
    return (isEditable() ? currentText() : currentData().toString()).toStdString();
}

QSize Picker::sizeHint() const {
    const int text = isEditable() ? 56 : std::min(fontMetrics().horizontalAdvance(currentText()), 240);
    return {text + pickerChrome, QComboBox::minimumSizeHint().height()};
}

QSize Picker::minimumSizeHint() const {
    return sizeHint().boundedTo({pickerChrome + 30, QWIDGETSIZE_MAX});
}

void Picker::showPopup() {
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + pickerChrome, 420));
    QComboBox::showPopup();
}

void Picker::paintEvent(QPaintEvent * /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    option.currentText =
        fontMetrics().elidedText(option.currentText, Qt::ElideRight, width() - pickerChrome + 3);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

} // namespace stagelight
