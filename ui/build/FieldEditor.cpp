#include "ui/build/FieldEditor.h"

#include "ui/build/BlockFacts.h"
#include "ui/build/ColumnsEditor.h"
#include "ui/build/Picker.h"
#include "ui/build/TermsEditor.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Tabs.h"
#include "ui/theme/Wheel.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QtMath>

namespace stagelight {
namespace {

using FieldKind = pipeline::Parameter::Kind;

/// Lays the controls in a row; the first takes the focus.
void fillEditor(FieldEditor &editor, std::initializer_list<QWidget *> controls) {
    auto *row = new QHBoxLayout(&editor);
    row->setContentsMargins(0, 0, 0, 0);
    for (QWidget *control : controls) {
        row->addWidget(control, qobject_cast<QLabel *>(control) ? 0 : 1);
    }
    editor.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    editor.setFocusProxy(*controls.begin());
}

class LineFieldEditor : public FieldEditor {
public:
    explicit LineFieldEditor(const QString &name) {
        line->setAccessibleName(name);
        line->setFont(codeFont());
        fillEditor(*this, {line});
        connect(line, &QLineEdit::textEdited, this, &FieldEditor::edited);
        connect(line, &QLineEdit::editingFinished, this, &FieldEditor::finished);
    }

    pipeline::Field field() const override { return {.value = line->text().toStdString()}; }
    void setField(const pipeline::Field &field) override { line->setText(toQString(field.value)); }
    void setPlaceholder(const QString &text) override { line->setPlaceholderText(text); }

private:
    QLineEdit *line = new QLineEdit;
};

/// Wraps, and grows with its text. In code, Enter finishes and Shift+Enter breaks the line.
class TextFieldEditor : public FieldEditor {
public:
    TextFieldEditor(const QString &name, bool isCode) : isCode(isCode) {
        text->setAccessibleName(name);
        text->setFont(codeFont());
        text->setTabChangesFocus(true);
        text->installEventFilter(this);
        fillEditor(*this, {text});
        connect(text, &QPlainTextEdit::textChanged, this, &FieldEditor::edited);
        connect(text->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                [this] { fitHeight(); });
        fitHeight();
    }

    pipeline::Field field() const override {
        // toPlainText would turn no-break spaces into plain ones.
        const QString typed = text->document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
        return {.value = typed.toStdString(), .isCode = isCode};
    }

    void setField(const pipeline::Field &field) override {
        const QSignalBlocker quiet(this);
        text->setPlainText(toQString(field.value));
    }

    void setPlaceholder(const QString &placeholder) override { text->setPlaceholderText(placeholder); }

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override {
        if (event->type() == QEvent::FocusOut) {
            emit finished();
        }
        const auto *key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event) : nullptr;
        if (!key || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter)) {
            return false;
        }
        if (isCode && !key->modifiers().testFlag(Qt::ShiftModifier)) {
            emit finished();
        } else {
            text->insertPlainText("\n");
        }
        return true;
    }

private:
    void fitHeight() {
        constexpr int mostLines = 6;
        const int needed = qRound(text->document()->size().height());
        const int lineHeight = qCeil(QFontMetricsF(text->font()).lineSpacing());
        text->setVerticalScrollBarPolicy(needed > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
        text->setFixedHeight(std::clamp(needed, isCode ? 1 : 3, mostLines) * lineHeight + 19);
    }

    QPlainTextEdit *text = new QPlainTextEdit;
    bool isCode;
};

/// Two tabs, the first for "true".
class ChoiceFieldEditor : public FieldEditor {
public:
    ChoiceFieldEditor(const QString &name, const QStringList &labels, std::string_view unset)
        : tabs(new Tabs(Tabs::Look::Segmented, labels)), unset(unset) {
        tabs->setAccessibleName(name);
        fillEditor(*this, {tabs});
        layout()->setAlignment(tabs, Qt::AlignLeft);
        connect(tabs, &QTabBar::currentChanged, this, &FieldEditor::edited);
        connect(tabs, &QTabBar::currentChanged, this, &FieldEditor::finished);
    }

    pipeline::Field field() const override { return {.value = tabs->currentIndex() == 0 ? "true" : "false"}; }

    void setField(const pipeline::Field &field) override {
        const QSignalBlocker quiet(this);
        tabs->setCurrentIndex((field.value.empty() ? unset : field.value) == "true" ? 0 : 1);
    }

private:
    Tabs *tabs;
    std::string_view unset;
};

class ListFieldEditor : public FieldEditor {
public:
    ListFieldEditor(const QString &name, const pipeline::Parameter &parameter)
        : picker(new Picker(name)), unset(parameter.unset) {
        picker->offer(parameter.choices);
        fillEditor(*this, {picker});
        connect(picker, &QComboBox::activated, this, &FieldEditor::edited);
        connect(picker, &QComboBox::activated, this, &FieldEditor::finished);
    }

    pipeline::Field field() const override { return {.value = picker->value()}; }
    void setField(const pipeline::Field &field) override {
        picker->choose(field.value.empty() ? unset : field.value);
    }

private:
    Picker *picker;
    std::string_view unset;
};

class RangeFieldEditor : public FieldEditor {
public:
    RangeFieldEditor() {
        first->setAccessibleName(FieldEditor::tr("First number"));
        last->setAccessibleName(FieldEditor::tr("Last number"));
        for (QSpinBox *box : {first, last}) {
            box->setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max() - 1);
            box->setFont(codeFont());
            letWheelPass(*box);
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(box, &QSpinBox::valueChanged, this, &FieldEditor::edited);
            connect(box, &QSpinBox::editingFinished, this, &FieldEditor::finished);
        }
        fillEditor(*this, {first, plainLabel(FieldEditor::tr("to"), "note"), last});
    }

    pipeline::Field field() const override {
        return {.value = std::to_string(first->value()) + ' ' + std::to_string(last->value())};
    }

    void setField(const pipeline::Field &field) override {
        const QSignalBlocker quiet(this);
        first->setValue(toQString(field.value).section(' ', 0, 0).toInt());
        last->setValue(toQString(field.value).section(' ', 1).toInt());
    }

private:
    QSpinBox *first = new QSpinBox;
    QSpinBox *last = new QSpinBox;
};

} // namespace

bool isEditedAsCode(const pipeline::Parameter &parameter, const pipeline::Field &field) {
    return field.isCode || parameter.kind == FieldKind::Function || parameter.kind == FieldKind::Value ||
           parameter.kind == FieldKind::Arguments;
}

FieldEditor *FieldEditor::create(const pipeline::Parameter &parameter, bool isCode, const QString &name) {
    if (isCode || parameter.kind == FieldKind::Lines || parameter.kind == FieldKind::Query) {
        return new TextFieldEditor(name, isCode);
    }
    switch (parameter.kind) {
    case FieldKind::Direction:
        return new ChoiceFieldEditor(name, {tr("Ascending"), tr("Descending")}, parameter.unset);
    case FieldKind::Broadcast:
    case FieldKind::Flag: return new ChoiceFieldEditor(name, {tr("Yes"), tr("No")}, parameter.unset);
    case FieldKind::Range: return new RangeFieldEditor;
    case FieldKind::Choice: return new ListFieldEditor(name, parameter);
    case FieldKind::Columns:
    case FieldKind::ColumnList: return new ColumnsEditor(name);
    default: break;
    }
    return parameter.hasTerms() ? static_cast<FieldEditor *>(new TermsEditor(parameter, name))
                                : new LineFieldEditor(name);
}

} // namespace stagelight
