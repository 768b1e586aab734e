/* A program whose malloc takes a mutex, as a statically linked allocator's does: the first locks
 * come from inside the dynamic loader and libc, before any constructor. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Alignas(16) char heap[16 << 20];
static size_t used;

void *malloc(size_t size)
{
    pthread_mutex_lock(&mutex);
    char *block = heap + used;
    used += (size | 15) + 1;
    pthread_mutex_unlock(&mutex);
    return block;
}

void *calloc(size_t nmemb, size_t size)
{
    return realloc(NULL, nmemb * size);
}

void *realloc(void *ptr, size_t size)
{
    return ptr ? memmove(malloc(size), ptr, size) : malloc(size);
}

void free(void *ptr)
{
    (void)ptr;
}

static void *copy(void *text)
{
    return strdup(text);
}

static void allocate_early(void)
{
    static char *text;
    text = copy("early");
    puts(text);
}

__attribute__((section(".preinit_array"), used)) static void (*early)(void) = allocate_early;

int main(void)
{
    pthread_t thread;
    void *text = NULL;
    pthread_create(&thread, NULL, copy, "late");
    pthread_join(thread, &text);
    puts(text);
    return 0;
}
