#include "ui/document/MethodList.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"

#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QScreen>
#include <QTextEdit>
#include <QVBoxLayout>

namespace stagelight {
namespace {

constexpr int methodListWidth = 360;
constexpr int methodListRows = 7;

QString signatureOf(const OperationInfo &method) {
    const QString parameters = QString::fromUtf8(method.parameters).replace("; ", ")(").remove("=>");
    return QString::fromUtf8(method.name) + (parameters.isEmpty() ? QString() : u'(' + parameters + u')');
}

} // namespace

QString methodHint(std::string_view before, SourceLanguage language) {
    const Completion found = completionAfter(before, language);
    const auto method = std::ranges::find(found.methods, before.substr(before.size() - found.typedLength),
                                          &OperationInfo::name);
    return method == found.methods.end()
               ? QString()
               : signatureOf(*method) + u'\n' + QString::fromUtf8(method->description);
}

MethodList::MethodList(QTextEdit &editor)
    : QFrame(&editor, Qt::ToolTip), editor(editor), names(new QListWidget),
      description(plainLabel({}, "note")) {
    setAttribute(Qt::WA_ShowWithoutActivating);
    setFixedWidth(methodListWidth);
    setRole(names, "bare");
    names->setAccessibleName(tr("Methods"));
    names->setFont(codeFont(12));
    names->setFocusPolicy(Qt::NoFocus);
    names->setUniformItemSizes(true);
    names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    description->setFont(uiFont(12));
    description->setWordWrap(true);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(5, 5, 5, 5);
    column->setSpacing(4);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->addWidget(names);
    column->addWidget(description);

    connect(names, &QListWidget::itemClicked, this, &MethodList::insertChosen);
    connect(names, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            description->setText(names->item(row)->data(Qt::AccessibleDescriptionRole).toString());
            place();
        }
    });
}

void MethodList::suggest(std::string_view before, SourceLanguage language,
                         std::shared_ptr<const trace::Trace> preview) {
    names->clear();
    columnSource = std::move(preview);
    shown = completionAfter(before, language, columnSource.get());
    typed = QString::fromUtf8(before.substr(before.size() - shown.typedLength));
    hasBrowsed = false;
    for (const OperationInfo &method : shown.methods) {
        auto *item = new QListWidgetItem(signatureOf(method), names);
        const QString text = QString::fromUtf8(method.description);
        item->setData(Qt::AccessibleDescriptionRole, std::cmp_less(names->row(item), shown.columnCount)
                                                         ? tr("A column of the type %1.").arg(text)
                                                         : text);
    }
    if (names->count() > 0) {
        ensurePolished();
        names->setFixedHeight(std::min(names->count(), methodListRows) * names->sizeHintForRow(0));
        names->setCurrentRow(0);
    }
    setVisible(names->count() > 0);
}

void MethodList::place() {
    QTextCursor start = editor.textCursor();
    start.setPosition(start.position() - static_cast<int>(typed.size()));
    const QRect word = editor.cursorRect(start).translated(editor.viewport()->mapToGlobal(QPoint()));
    const QRect room = editor.screen()->availableGeometry();
    QRect box(word.left() - 14, word.bottom() + 4, width(), layout()->totalHeightForWidth(width()));
    box.moveRight(std::min(box.right(), room.right()));
    if (box.bottom() > room.bottom()) {
        box.moveBottom(word.top() - 4);
    }
    setGeometry(box);
}

bool MethodList::handleKey(const QKeyEvent &event) {
    if (isHidden() ||
        event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    const auto browse = [this](int rows) {
        names->setCurrentRow(std::clamp(names->currentRow() + rows, 0, names->count() - 1));
        hasBrowsed = true;
    };
    switch (event.key()) {
    case Qt::Key_Up: browse(-1); break;
    case Qt::Key_Down: browse(1); break;
    case Qt::Key_PageUp: browse(-methodListRows); break;
    case Qt::Key_PageDown: browse(methodListRows); break;
    case Qt::Key_Escape: hide(); break;
    case Qt::Key_Tab: insertChosen(); break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        // After a bare dot or a whole name, the line is meant to end.
        if (!hasBrowsed && (typed.isEmpty() || typed.toStdString() == shown.methods.front().name)) {
            return false;
        }
        insertChosen();
        break;
    default: return false;
    }
    return true;
}

void MethodList::insertChosen() {
    hide();
    QTextCursor word = editor.textCursor();
    word.setPosition(word.position() - static_cast<int>(typed.size()), QTextCursor::KeepAnchor);
    word.insertText(QString::fromUtf8(shown.methods.at(names->currentRow()).name));
    editor.setTextCursor(word);
}

} // namespace stagelight
