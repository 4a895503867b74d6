#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "ui/theme/Card.h"

class QComboBox;
class QLabel;
class QScrollArea;
class QTimer;

namespace stagelight {

class BuildModel;
class FieldEditor;
class PreviewTable;

/// Describes the selected block and edits its arguments and its name. What is typed takes effect after a
/// pause, once it makes sense.
class Inspector : public Card {
    Q_OBJECT

public:
    explicit Inspector(BuildModel &model, QWidget *parent = nullptr);

    void focusFirstField();
    void focusName();

signals:
    /// The user wants to pick the file for the selected block's first field.
    void fileRequested();

private:
    static constexpr int nameRow = -1;
    struct Row {
        int parameter = nameRow;
        FieldEditor *editor = nullptr;
        QLabel *complaint = nullptr;
        bool isDirty = false; ///< It holds something that the program does not.
    };

    void refresh();
    void refreshFacts();
    void refreshTable();
    QString description() const;
    QString formShape(bool withEditors) const;
    void buildForm();
    void rebuildAroundFocus();
    QLabel *addHeading(const QString &text, QWidget *buddy);
    void addRow(int parameter, const pipeline::Parameter &declared, bool isCode, const QString &label);
    void addSecondInput(const QString &label);
    void fillSecondInput();
    void commit(Row &row, bool complains);
    void commitTyped();
    void complain(Row &row, const QString &reason);

    BuildModel &model;
    QScrollArea *scroller;
    QTimer *pause;
    QLabel *descriptionLabel = nullptr;
    QComboBox *secondInput = nullptr;
    PreviewTable *table = nullptr;
    QLabel *tableHeading = nullptr;
    std::vector<Row> rows;
    QString builtRows;
    QString builtShape;
    const Row *committing = nullptr;
};

} // namespace stagelight
