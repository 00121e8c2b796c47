/* Stands in front of the Vulkan loader at REAL_LOADER, and loses the device or the surface when a test asks.
 *
 * The test makes a file in the home folder, which this removes at the call that it names: `lose-device-in-submit`,
 * `lose-device-in-acquire`, `lose-device-in-present` or `lose-surface`. What is lost stays lost until a new one is
 * made. No device can be made while `no-device` exists. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INITIALIZATION_FAILED = -3, DEVICE_LOST = -4, SURFACE_LOST = -1000000000 };

/* Every call here takes at most six words, and it does no harm to pass on more than it takes. */
#define WORDS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f
#define PASS(call) ((int (*)(WORDS))real(call))(a, b, c, d, e, f)

static int is_device_lost, is_surface_lost;

static void *real(const char *name) { return dlsym(dlopen(REAL_LOADER, RTLD_NOW), name); }

static const char *at_home(const char *name) {
    static _Thread_local char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("HOME"), name);
    return path;
}

static int is_lost(int *flag, const char *request) { return *flag |= unlink(at_home(request)) == 0; }

static int submit(WORDS) {
    return is_lost(&is_device_lost, "lose-device-in-submit") ? DEVICE_LOST : PASS("vkQueueSubmit");
}

static int present(WORDS) {
    return is_lost(&is_device_lost, "lose-device-in-present") ? DEVICE_LOST : PASS("vkQueuePresentKHR");
}

static int acquire(WORDS) {
    if (is_lost(&is_device_lost, "lose-device-in-acquire")) return DEVICE_LOST;
    return is_lost(&is_surface_lost, "lose-surface") ? SURFACE_LOST : PASS("vkAcquireNextImageKHR");
}

static int create_device(WORDS) {
    if (access(at_home("no-device"), F_OK) == 0) return INITIALIZATION_FAILED;
    is_device_lost = 0;
    return PASS("vkCreateDevice");
}

static int create_surface(WORDS) {
    is_surface_lost = 0;
    return PASS("vkCreateXlibSurfaceKHR");
}

static void *device_function(void *device, const char *name) {
    if (!strcmp(name, "vkQueueSubmit")) return submit;
    if (!strcmp(name, "vkQueuePresentKHR")) return present;
    if (!strcmp(name, "vkAcquireNextImageKHR")) return acquire;
    return ((void *(*)(void *, const char *))real("vkGetDeviceProcAddr"))(device, name);
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    if (!strcmp(name, "vkGetDeviceProcAddr")) return device_function;
    if (!strcmp(name, "vkCreateDevice")) return create_device;
    if (!strcmp(name, "vkCreateXlibSurfaceKHR")) return create_surface;
    return ((void *(*)(void *, const char *))real("vkGetInstanceProcAddr"))(instance, name);
}
