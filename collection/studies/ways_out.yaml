# What a worker is told at each way out. The page adds what they are owed, and their code.
completed:
  title: Thank you for taking part
  message: You have completed the study.
partner_left:
  title: Your partner left
  message: The other person left or stopped answering, so the study ends here. You did nothing wrong.
no_partner:
  title: We could not start your game
  message: You waited for as long as we ask anyone to, and no game became free. We are sorry.
reported_partner:
  title: Your report has been sent
  message: We ended the chat and told the researcher. We are sorry that this happened.
was_reported:
  title: Your partner ended the chat
  message: Your partner reported the conversation, so the study ends here. The researcher will read it.
stopped:
  title: The researcher stopped the session
  message: A member of the research team ended this session early.
declined:
  title: You chose not to take part
  message: That is fine. Thank you for your time.
failed_check:
  title: You cannot continue with this study
  message: >-
    Your answers about the instructions were not all right on either attempt. This is not a
    rejection. If you came from a crowd work platform, please return the task there.
left:
  title: You left the study
  message: You chose to leave, or your page was closed or offline for too long.
timed_out:
  title: Time ran out
  message: We did not hear from you within the time limit, so your place was given up.
returned:
  title: This task was returned
  message: The platform that you came from says that the task was returned or has expired.
withdrew:
  title: You have withdrawn
  message: You have left the study.
full:
  title: This study is full
  message: >-
    Every place is taken. One becomes free when someone leaves, so you can reload this page later.
paused:
  title: This study is paused
  message: The researcher is not admitting anyone at the moment. You can reload this page later.
closed:
  title: This study has closed
  message: It is no longer taking new people.
barred:
  title: You cannot take part in this study
  message: It is only for people who have not joined a related study of ours, and you have.
