#pragma once

#include "ui/graph/Picture.h"

#include <QWidget>

class QDialog;
class QLabel;

namespace stagelight {

namespace pipeline {
struct BlockType;
struct Field;
struct Target;
} // namespace pipeline

class BuildModel;
class Card;
class CodeEditor;
class Document;
class FindField;
class HeldBlock;
class Inspector;
class Palette;
class PipelineCanvas;

/// Where a program is made: the palette, the canvas, and the inspector over the program's text.
class BuildPage : public QWidget {
    Q_OBJECT

public:
    explicit BuildPage(Document &document, QWidget *parent = nullptr);

    /// The blocks as they are shown now, in the light theme. Throws LayoutError.
    Picture picture() const;
    /// Puts the keyboard in the program's text, at its problem or else at the selection.
    void editProgram();
    void findInProgram();

    BuildModel &model() const { return *blocks; }
    Palette &blockPalette() const { return *offered; }
    PipelineCanvas &canvas() const { return *drawing; }
    Inspector &inspector() const { return *details; }

protected:
    void focusInEvent(QFocusEvent *event) override;

private:
    void layOut(Document &document);
    void connectPalette();
    void connectCanvas();
    void addBlock(const pipeline::BlockType &type, pipeline::Target target);
    void addFile(const QString &path, const pipeline::BlockType &type, pipeline::Target target);
    void chooseFile(const std::function<void(const QString &)> &use);
    void openAboutBlocks(QDialog &dialog);
    void showState();
    QString standingNotice() const;
    void showNotice(const QString &text);

    BuildModel *blocks;
    Palette *offered;
    PipelineCanvas *drawing;
    Inspector *details;
    CodeEditor *editor;
    FindField *finder;
    Card *canvasCard;
    QLabel *notice;
    HeldBlock *held;
    QString refusal; ///< The notice shows it until something else is done.
};

} // namespace stagelight
