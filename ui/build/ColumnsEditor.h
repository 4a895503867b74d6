#pragma once

#include "ui/build/FieldEditor.h"

class QListWidget;

namespace stagelight {

/// Picks any number of columns, each with a click. What somebody wrote by hand is listed after them.
class ColumnsEditor : public FieldEditor {
    Q_OBJECT

public:
    explicit ColumnsEditor(const QString &name);

    pipeline::Field field() const override { return {.terms = terms}; }
    void setField(const pipeline::Field &field) override;
    void setTables(const trace::Table &input, const trace::Table *second) override;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showTerms();
    void takeSelection();
    void fitHeight();

    QListWidget *list;
    std::vector<std::string> columns;
    std::vector<pipeline::Term> terms;   ///< In the order in which they were picked.
    std::vector<pipeline::Term> entries; ///< One for each item of the list.
};

} // namespace stagelight
