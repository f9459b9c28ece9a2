// The symbols of a Simulink Requirements Table, as dictionaries.
#pragma once

#include "read/package.h"
#include "read/simulink/matlab.h"

typedef struct {
  MatlabSymbol meaning;
  const Xml *data;
  Cell name;
  const char *scope, *type;
} SlxSymbol;

typedef LIST(SlxSymbol) SlxSymbols;

// The text of an element's child `<P Name="name">`, or "".
const char *slx_property(const Xml *element, const char *name);

// Those of a chart, which are also entered in `matlab`.
SlxSymbols slx_symbols(Reader *reader, const Xml *chart, Place place, Matlab *matlab);
// Once the rows have been translated: a symbol with no type of its own may turn out a Boolean.
void slx_infer_types(SlxSymbols symbols);
void slx_declare(Reader *reader, SlxSymbols symbols, Place place, Document *document);
