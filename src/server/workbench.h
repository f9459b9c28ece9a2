// The server behind `scruple edit`: the page's files, and the requests that the page makes.
#pragma once

#include "server/document/store.h"
#include "server/http/http.h"
#include "server/settings.h"

typedef struct Workbench Workbench;

typedef struct {
  Store *store;
  Settings settings;
  NameList panels; // paths of SVG drawings
  unsigned port;   // 0 for any
} WorkbenchOptions;

// It works while GLib's main loop runs. NULL, with errno set, if it cannot listen.
Workbench *workbench_start(const WorkbenchOptions *options);
void workbench_stop(Workbench *workbench);
const Http *workbench_http(const Workbench *workbench);
