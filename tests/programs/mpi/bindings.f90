! A relay between two ranks through each of the three bindings. Work and span are 2 * (1 + 2 + 4).
module clock
  interface
    subroutine spend(ms) bind(c)
      use iso_c_binding
      integer(c_int), value :: ms
    end subroutine
  end interface
end module

subroutine by_header(rank)
  use clock
  include 'mpif.h'
  integer rank, baton, failure
  baton = 0
  if (rank == 1) call mpi_recv(baton, 1, mpi_integer, 0, 0, mpi_comm_world, mpi_status_ignore, failure) ! header
  call spend(1)
  if (rank == 0) call mpi_send(baton, 1, mpi_integer, 1, 0, mpi_comm_world, failure)
  call mpi_barrier(mpi_comm_world, failure)
end subroutine

subroutine by_module(rank)
  use clock
  use mpi
  integer rank, baton, request, failure
  baton = 0
  if (rank == 1) call mpi_irecv(baton, 1, mpi_integer, mpi_any_source, 0, mpi_comm_world, request, failure)
  if (rank == 1) call mpi_wait(request, mpi_status_ignore, failure) ! module
  call spend(2)
  if (rank == 0) call mpi_send(baton, 1, mpi_integer, 1, 0, mpi_comm_world, failure)
  call mpi_barrier(mpi_comm_world, failure)
end subroutine

program by_f08
  use clock
  use mpi_f08
  integer rank, baton
  type(mpi_request) requests(1)
  call mpi_init()
  call mpi_comm_rank(mpi_comm_world, rank)
  call by_header(rank)
  call by_module(rank)
  baton = 0
  if (rank == 1) then
    call mpi_irecv(baton, 1, mpi_integer, 0, 0, mpi_comm_world, requests(1))
    call mpi_waitall(1, requests, mpi_statuses_ignore) ! f08
  end if
  call spend(4)
  if (rank == 0) call mpi_send(baton, 1, mpi_integer, 1, 0, mpi_comm_world)
  call mpi_finalize()
end program
