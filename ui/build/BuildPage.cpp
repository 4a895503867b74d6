#include "ui/build/BuildPage.h"

#include "ui/build/BlocksPicture.h"
#include "ui/build/BuildModel.h"
#include "ui/build/CsvDialog.h"
#include "ui/build/Inspector.h"
#include "ui/build/Palette.h"
#include "ui/build/PipelineCanvas.h"
#include "ui/document/CodeEditor.h"
#include "ui/document/Document.h"
#include "ui/document/FindField.h"
#include "ui/document/SamplesFolder.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Splitter.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace stagelight {

/// Follows the pointer while a block is dragged out of the palette.
class HeldBlock : public QWidget {
public:
    explicit HeldBlock(QWidget *parent) : QWidget(parent) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(heldBlockSize.toSize());
        hide();
    }

    void showAt(const pipeline::BlockType &heldType, QPoint globalPoint) {
        type = &heldType;
        move(parentWidget()->mapFromGlobal(globalPoint) + heldBlockOffset.toPoint());
        raise();
        show();
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override {
        QPainter painter(this);
        paintHeldBlock(painter, rect(), *type, currentTheme());
    }

private:
    const pipeline::BlockType *type = nullptr;
};

namespace {

void addZoomButtons(Card &card, Canvas &canvas) {
    auto *group = new QWidget;
    auto *row = new QHBoxLayout(group);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    const auto add = [&](const QString &text, const QString &name, const std::function<void()> &act) {
        auto *button = new QToolButton;
        button->setText(text);
        button->setAccessibleName(name);
        button->setToolTip(name);
        button->setFocusPolicy(Qt::TabFocus);
        setRole(button, "quiet");
        row->addWidget(button);
        QObject::connect(button, &QToolButton::clicked, &canvas, act);
        return button;
    };
    add("−", BuildPage::tr("Zoom out"), [&canvas] { canvas.zoomBy(1 / 1.2); });
    QToolButton *level = add({}, BuildPage::tr("Fit the width"), [&canvas] { canvas.resetZoom(); });
    add("+", BuildPage::tr("Zoom in"), [&canvas] { canvas.zoomBy(1.2); });
    const auto showLevel = [level, &canvas] {
        level->setText(BuildPage::tr("%1%").arg(qRound(100 * canvas.zoom())));
    };
    QObject::connect(&canvas, &Canvas::zoomChanged, level, showLevel);
    showLevel();
    card.addTrailingWidget(group);
}

/// Blocks write short lines. A program with longer ones was typed, and will be worked on as text.
bool isWrittenWide(const SourceFile &source) {
    constexpr std::uint32_t longestShortLine = 52;
    for (int line = 1; line <= source.lineCount(); ++line) {
        if (source.line(line).size() > longestShortLine) {
            return true;
        }
    }
    return false;
}

void pasteAtEnd(CodeEditor &editor) {
    if (!editor.canPaste()) {
        return;
    }
    editor.setFocus();
    editor.moveCursor(QTextCursor::End);
    if (!editor.textCursor().atBlockStart()) {
        editor.insertPlainText("\n");
    }
    editor.paste();
}

} // namespace

BuildPage::BuildPage(Document &document, QWidget *parent)
    : QWidget(parent), blocks(new BuildModel(document, this)), offered(new Palette),
      drawing(new PipelineCanvas(*blocks)), details(new Inspector(*blocks)), editor(new CodeEditor(document)),
      finder(new FindField(*editor)), canvasCard(new Card(tr("Pipeline"))), notice(plainLabel({}, "notice")),
      held(new HeldBlock(this)) {
    layOut(document);
    connectPalette();
    connectCanvas();

    connect(blocks, &BuildModel::pipelineChanged, this, &BuildPage::showState);
    connect(blocks, &BuildModel::selectionChanged, this, &BuildPage::showState);
    connect(blocks, &BuildModel::factsChanged, this, [this] { showNotice(refusal); });
    showState();
    connect(blocks, &BuildModel::refused, this, &BuildPage::showNotice);
    connect(details, &Inspector::fileRequested, this, [this] {
        chooseFile([this, block = blocks->selected()](const QString &path) {
            blocks->edit(tr("Choose file"), [&](const auto &pipeline) {
                return setArgument(pipeline, block, 0, blocks->pathField(path));
            });
        });
    });
}

/// With the canvas as a focus proxy, Tab would jump there and pass over the palette.
void BuildPage::focusInEvent(QFocusEvent * /*event*/) {
    drawing->setFocus();
}

void BuildPage::editProgram() {
    editor->startEditing();
}

void BuildPage::findInProgram() {
    finder->open();
}

void BuildPage::showState() {
    canvasCard->setNote(blocks->isLive() ? tr("previews update as you edit")
                                         : tr("read-only until the program parses"));
    showNotice({});
    const pipeline::Pipeline &pipeline = blocks->pipeline();
    offered->offer(pipeline.api);
    const auto last = std::find_if(pipeline.blocks.rbegin(), pipeline.blocks.rend(),
                                   std::mem_fn(&pipeline::Block::yieldsRdd));
    offered->follow(blocks->selected() >= 0 ? holderAfter(pipeline, pipeline.blocks[blocks->selected()])
                    : last != pipeline.blocks.rend() ? last->gives
                                                     : pipeline::Holder::Nothing);
}

void BuildPage::layOut(Document &document) {
    addZoomButtons(*canvasCard, *drawing);
    notice->setWordWrap(true);
    canvasCard->body()->setContentsMargins(2, 0, 3, 3);
    canvasCard->body()->setSpacing(0);
    canvasCard->body()->addWidget(drawing, 1);
    canvasCard->body()->addWidget(notice);

    auto *programCard = new Card(tr("Program"));
    const auto showNote = [programCard](bool hasMissed) {
        programCard->setNote(hasMissed ? tr("not found") : tr("edit either side"));
    };
    showNote(false);
    programCard->addTrailingWidget(finder);
    connect(finder, &FindField::searched, programCard, showNote);
    programCard->body()->setContentsMargins(4, 0, 3, 6);
    programCard->body()->addWidget(editor);
    connect(drawing, &PipelineCanvas::pasteRequested, editor, [this] { pasteAtEnd(*editor); });

    offered->setMinimumWidth(226);
    canvasCard->setMinimumWidth(320);
    details->setMinimumSize(260, 120);
    const bool favoursText = !document.parses() || isWrittenWide(document.source());
    const int textHeight = favoursText ? 60 : 50;
    const int textWidth = favoursText ? 34 : 29;
    QSplitter *side = makeSplitter(Qt::Vertical, {{details, 100 - textHeight}, {programCard, textHeight}});
    QSplitter *columns =
        makeSplitter(Qt::Horizontal, {{offered, 17}, {canvasCard, 83 - textWidth}, {side, textWidth}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, cardGap, pageMargin, pageMargin);
    layout->addWidget(columns);
}

void BuildPage::connectPalette() {
    connect(offered, &Palette::chosen, this, [this](const pipeline::BlockType &type) {
        addBlock(type, targetAfter(blocks->pipeline(), type, blocks->selected()));
    });
    connect(offered, &Palette::dragged, this, [this](const pipeline::BlockType &type, QPoint globalPoint) {
        held->showAt(type, globalPoint);
        drawing->holdBlock(type, drawing->viewport()->mapFromGlobal(globalPoint));
    });
    connect(offered, &Palette::dropped, this, [this](const pipeline::BlockType &type) {
        held->hide();
        if (const auto target = drawing->releaseBlock()) {
            addBlock(type, *target);
        }
    });
    connect(offered, &Palette::cancelled, this, [this] {
        held->hide();
        drawing->releaseBlock();
        drawing->setFocus();
    });
}

void BuildPage::connectCanvas() {
    connect(drawing, &PipelineCanvas::typed, offered, &Palette::search);
    connect(drawing, &PipelineCanvas::inspectRequested, details, &Inspector::focusFirstField);
    connect(drawing, &PipelineCanvas::namingRequested, details, &Inspector::focusName);
    connect(drawing, &PipelineCanvas::layoutFailed, this, &BuildPage::showNotice);
    connect(drawing, &PipelineCanvas::fileDropped, this, &BuildPage::addFile);
    // Escape leads from the inspector back to the blocks.
    details->addAction({}, Qt::Key_Escape, drawing, qOverload<>(&QWidget::setFocus))
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void BuildPage::addBlock(const pipeline::BlockType &type, pipeline::Target target) {
    drawing->setFocus();
    if ((&type == &pipeline::textFileType(type.api) || type.entrance == pipeline::Entrance::Read) &&
        blocks->isLive()) {
        chooseFile([this, &type, target](const QString &path) { addFile(path, type, target); });
    } else {
        blocks->add(type, target);
    }
}

void BuildPage::addFile(const QString &path, const pipeline::BlockType &type, pipeline::Target target) {
    drawing->setFocus();
    if (type.format != "csv" || !blocks->isLive()) {
        blocks->add(type, target, {blocks->pathField(path)});
        return;
    }
    auto *dialog = new CsvDialog(path, this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, path, &type, target] {
        blocks->add(type, target, dialog->choice().fields(blocks->pathField(path)));
    });
    openAboutBlocks(*dialog);
}

/// What the dialog is for is a place among the blocks as they are now, so it closes if they change.
void BuildPage::openAboutBlocks(QDialog &dialog) {
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    connect(blocks, &BuildModel::pipelineChanged, &dialog, [&dialog] {
        if (dialog.isVisible()) {
            dialog.reject();
        }
    });
    dialog.open();
}

void BuildPage::chooseFile(const std::function<void(const QString &)> &use) {
    // Someone who has only just begun has no data of their own.
    const Document &document = blocks->document();
    auto *dialog = new QFileDialog(this, tr("Choose a file"),
                                   document.path().isEmpty() ? samplesFolder() + "/data" : document.folder());
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QDialog::accepted, this, [dialog, use] { use(dialog->selectedFiles().value(0)); });
    openAboutBlocks(*dialog);
}

/// What the preview says of the selected block, else of a file that is not read as it was meant, else of its
/// own giving up.
QString BuildPage::standingNotice() const {
    const std::vector<BlockFacts> &facts = blocks->facts().blocks;
    if (blocks->selected() >= 0 && !facts[blocks->selected()].notices.empty()) {
        return facts[blocks->selected()].notices.front();
    }
    for (std::size_t i = 0; i < facts.size(); ++i) {
        if (blocks->pipeline().blocks[i].isSource() && !facts[i].notices.empty()) {
            return facts[i].notices.front();
        }
    }
    const Document &document = blocks->document();
    const Diagnostic *slow = document.slowPreviewNotice();
    return slow ? tr("Line %1: %2")
                      .arg(document.source().locate(slow->span.begin).line)
                      .arg(toQString(slow->message))
                : QString();
}

void BuildPage::showNotice(const QString &text) {
    refusal = text;
    notice->setText(text.isEmpty() ? standingNotice() : text);
    notice->setHidden(notice->text().isEmpty());
}

Picture BuildPage::picture() const {
    return blocksPicture(blocks->pipeline(), blocks->facts());
}

} // namespace stagelight
