// window_bench [start] [typing] [replay] [large] [exports]: times the window, and prints Markdown tables.

#include "tests/bench/window/Scenarios.h"
#include "ui/theme/Appearance.h"

#include <QApplication>

#include <iostream>

namespace stagelight::bench {
namespace {

/// Keeps the window and its children away from the user's settings and, unless asked, from the display.
void isolate(const Workloads &workloads) {
    for (const char *folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
        qputenv(folder, workloads.path(folder).toUtf8());
    }
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // the offscreen platform remarks on each window
    if (QFile screens(workloads.path("screens.json"));
        !qEnvironmentVariableIsSet("QT_QPA_PLATFORM") && screens.open(QIODevice::WriteOnly)) {
        screens.write(R"({"screens": [{"name": "only", "width": 1920, "height": 1080}]})");
        qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" + screens.fileName().toUtf8());
    }
}

int timeAll(int argc, char **argv) {
    const Workloads workloads;
    isolate(workloads);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Stagelight benchmark");
    Appearance::instance().restore();

    const QStringList names{"start", "typing", "replay", "large", "exports"};
    const QList scenarios{&timeStart, &timeTyping, &timeReplay, &timeLargeViews, &timeExports};
    for (const QString &name : argc > 1 ? QApplication::arguments().sliced(1) : names) {
        if (!names.contains(name)) {
            std::cerr << "window_bench takes any of: " << names.join(u' ').toStdString() << '\n';
            return 2;
        }
        scenarios[names.indexOf(name)](workloads);
    }
    return 0;
}

} // namespace
} // namespace stagelight::bench

int main(int argc, char **argv) {
    using namespace stagelight::bench;
    try {
        const bool isChild = argc == 3 && argv[1] == std::string_view(firstPaintArgument);
        return isChild ? runUntilPainted(1, argv, argv[2]) : timeAll(argc, argv);
    } catch (const std::exception &error) {
        std::cerr << "window_bench: " << error.what() << '\n';
        return 1;
    }
}
