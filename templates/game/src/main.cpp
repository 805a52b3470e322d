#include "meadow.hpp"

int main() {
  butai::App app({.title = "My game"});
  app.change<Meadow>();
  return app.run();
}
