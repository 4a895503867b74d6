#pragma once

#include "engine/trace/RunRequest.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;

namespace stagelight {

/// Asks before a program goes to real Spark, which has none of Stagelight's guards. It shows the master, what
/// the program writes and which spark-submit will run it, or else how to get one.
class SparkDialog : public QDialog {
    Q_OBJECT

public:
    /// A rehearsal is a check: its master is fixed, and it writes to scratch copies.
    SparkDialog(RunRequest request, QString workingFolder, QWidget *parent);

    /// With the master and the spark-submit that the user has agreed to.
    RunRequest request() const;

private:
    void chooseSubmit();
    void showState();

    RunRequest asked;
    QString workingFolder;
    QLabel *headline;
    QLabel *explanation;
    QWidget *details;
    QLineEdit *master;
    QLabel *writes;
    QLabel *launcher;
    QPushButton *go;
};

/// The request as it goes to Spark: for that master, whichever the program names.
RunRequest forSpark(RunRequest request, const std::string &master);

} // namespace stagelight
