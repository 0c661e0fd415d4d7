// The yardstick for start-up: shows an empty window of the workbench's size, saves it and exits.
#include <QApplication>
#include <QMainWindow>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.resize(1280, 720);
    window.show();
    QApplication::processEvents();
    return window.grab().save(QApplication::arguments().value(1)) ? 0 : 1;
}
