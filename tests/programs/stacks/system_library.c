/* The thread's function is the C library's, so only the stack has a line of the application's. */
#include <pthread.h>
#include <unistd.h>

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, (void *(*)(void *))(void *)getpid, NULL); /* the call */
    return pthread_join(thread, NULL);
}
