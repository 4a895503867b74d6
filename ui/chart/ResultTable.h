#pragma once

#include "engine/trace/Table.h"

#include <QTableView>

#include <memory>

namespace stagelight {

class ResultTableModel;

/// A table's rows. A click on a heading sorts by that column, a second reverses it and a third undoes it.
class ResultTable : public QTableView {
    Q_OBJECT

public:
    explicit ResultTable(QWidget *parent = nullptr);

    void setTable(std::shared_ptr<const trace::Table> table);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitColumns();

    ResultTableModel *rows;
};

} // namespace stagelight
